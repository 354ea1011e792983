//! Next steps that each front end words in its own way.

/// What a user can do about an error, where the way to do it depends on the front end: the command
/// has a flag for it, and a program a field or a method. Libraries name neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Allow more memory.
    RaiseMemory,
    /// Allow larger files.
    RaiseFileSize,
    /// Allow a script more operations.
    RaiseScriptOperations,
    /// Allow a sweep more cases, or sample its rules.
    RaiseSweepCases,
    /// Allow more pixels, or draw smaller cells.
    RaisePixels,
    /// Ask for a larger board.
    EnlargeBoard,
    /// Choose a rule with more states, or name the value of a wall.
    NameWallValue,
    /// Say that the value 2 is a wall.
    ReadTwoAsWall,
    /// Look at the list of rules.
    ListRules,
    /// Look at the list of rules, or put the rule's file where it is found.
    ListRulesOrAddFile,
    /// Give a rule file's bare name, and add its folder.
    AddRuleFolder,
    /// Look at the list of topologies.
    ListTopologies,
    /// Look at the list of patterns.
    ListPatterns,
    /// Load the plugin.
    LoadPlugin,
    /// Save a scenario of 0 generations, and give the number when it is run.
    GiveGenerationsLater,
    /// Record fewer generations.
    SkipGenerations,
    /// Record fewer generations, or allow larger files.
    SkipOrRaiseFileSize,
    /// Say how many soups a census has.
    GiveSoups,
    /// Record the cases that cannot be run, and go on.
    KeepGoing,
    /// Write a sweep or a census elsewhere, or discard the old one.
    RestartSweep,
    /// Write a sweep's summary in place of its plot.
    WriteSummary,
    /// Test a folder of scenarios in place of running it.
    TestFolder,
    /// Delete a broken snapshot and test again.
    DeleteSnapshot,
}

impl Remedy {
    /// The step in words that hold for every front end.
    pub fn words(self) -> &'static str {
        match self {
            Self::RaiseMemory => "raise the memory limit",
            Self::RaiseFileSize => "raise the limit on a file's size",
            Self::RaiseScriptOperations => "raise the limit on a script's operations",
            Self::RaiseSweepCases => "take a `sample` of the rules, or raise the limit on cases",
            Self::RaisePixels => "choose a smaller cell size, or raise the limit on pixels",
            Self::EnlargeBoard => "make the board larger, with `width` and `height` in a scenario",
            Self::NameWallValue => {
                "choose a rule with more states, or say which value is a wall (`wall` in a \
                 scenario)"
            }
            Self::ReadTwoAsWall => "if 2 is a wall in this file, set the wall's value to 2",
            Self::ListRules => "see the list of rules",
            Self::ListRulesOrAddFile => "a rule file goes beside the input, or in a rule folder",
            Self::AddRuleFolder => {
                "a rule file goes by its name without folder or extension; add its folder to the \
                 rule folders"
            }
            Self::ListTopologies => "see the list of topologies",
            Self::ListPatterns => "see the list of patterns; an apgcode works too",
            Self::LoadPlugin => "link the plugin, or load its library",
            Self::GiveGenerationsLater => {
                "save it with 0 generations, and give the number when you run it"
            }
            Self::SkipGenerations => "record fewer of the generations",
            Self::SkipOrRaiseFileSize => {
                "record fewer of the generations, or raise the limit on a file's size"
            }
            Self::GiveSoups => "say how many to run (`soups` in a scenario's `[census]` table)",
            Self::KeepGoing => "let the sweep keep going past such cases",
            Self::RestartSweep => "write to another file, or restart to discard this one",
            Self::WriteSummary => "write the summary instead",
            Self::TestFolder => "a folder of scenarios is tested, not run",
            Self::DeleteSnapshot => "delete it and test again",
        }
    }
}
