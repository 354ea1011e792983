//! The libraries' next steps, in terms of the command line.

use rulelab_core::{Error, Remedy};

/// `error`, with its next step naming the flag or the command that takes it.
pub fn with_flags(error: &Error) -> Error {
    match error.remedy() {
        Some(remedy) => error.clone().with_help(words(remedy)),
        None => error.clone(),
    }
}

fn words(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::RaiseMemory => "raise the limit with `--memory`, as in `--memory 8G`",
        Remedy::RaiseFileSize => {
            "raise the limit with `--max-file-size`, as in `--max-file-size 4G`"
        }
        Remedy::RaiseScriptOperations => "raise the limit with `--max-script-operations`",
        Remedy::RaiseSweepCases => {
            "take a `sample` of the rules, or raise the limit with `--max-cases`"
        }
        Remedy::RaisePixels => {
            "choose a smaller `--cell-size`, or raise the limit with `--max-pixels`"
        }
        Remedy::EnlargeBoard => {
            "make the board larger with `--size`, or with `width` and `height` in a scenario"
        }
        Remedy::NameWallValue => {
            "choose a rule with more states, or say which value is a wall with `--wall` (`wall` \
             in a scenario)"
        }
        Remedy::ReadTwoAsWall => "if 2 is a wall in this file, pass `--wall 2`",
        Remedy::ListRules => "`rulelab list rules` shows every rule",
        Remedy::ListRulesOrAddFile => {
            "`rulelab list rules` shows every rule; a rule file goes beside the input, or in \
             `--rules DIR`"
        }
        Remedy::AddRuleFolder => {
            "a rule file goes by its name without folder or extension; `--rules DIR` adds its \
             folder"
        }
        Remedy::ListTopologies => "`rulelab list topologies` shows every topology",
        Remedy::ListPatterns => "`rulelab list patterns` shows every pattern; an apgcode works too",
        Remedy::LoadPlugin => {
            "pass its library with `--plugin LIBRARY`, install it with `rulelab plugin install \
             LIBRARY`, or add its folder to RULELAB_PLUGIN_PATH"
        }
        Remedy::GiveGenerationsLater => "save it with `-g 0`, and pass `-g` when you run it",
        Remedy::SkipGenerations => "skip generations with `--every N`",
        Remedy::SkipOrRaiseFileSize => {
            "skip generations with `--every N`, or raise the limit with `--max-file-size`"
        }
        Remedy::GiveSoups => "say how many to run, as in `--soups 10000`",
        Remedy::KeepGoing => "`--keep-going` records such a case and goes on",
        Remedy::RestartSweep => "write to another file, or pass `--restart` to discard this one",
        Remedy::WriteSummary => "write `--summary FILE` instead",
        Remedy::TestFolder => "`rulelab test FOLDER` runs the scenarios in a folder",
        Remedy::DeleteSnapshot => "delete it and run `rulelab test` again",
    }
}
