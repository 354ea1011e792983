//! The host's view of a rule: everything that the rule says is checked before it is believed.

mod answers;
mod cases;
mod colors;
mod declaration;
mod fixed_draws;
mod golly;
mod named_neighborhoods;
mod names;
mod neighborhoods;

pub use answers::Recall;
pub(crate) use answers::Site;
pub use colors::WALL_COLOR;
pub use golly::{GollyAlgorithm, GollyRule};
pub use named_neighborhoods::neighborhood_called;
pub use neighborhoods::Neighborhoods;

use crate::error::{Error, ErrorKind, Result};
use crate::generation::Generation;
use crate::origin::Origin;
use crate::period::Phase;
use crate::questions::{Asking, Decisions, Logic, Obstacle, PluginLogic, Stepping};
use crate::source::Source;
use fixed_draws::FixedDraws;
use num_integer::lcm;
use rulelab_plugin::{Asker, AskingInfo, Offset, Period, Point, Rule, RuleInfo, catch_panic};
use std::fmt;
use std::sync::Arc;

/// A rule whose declaration is valid, and whose answers are checked. Cheap to clone.
#[derive(Clone)]
pub struct CheckedRule {
    code: Code,
    info: Arc<RuleInfo>,
    range: usize,
    period: Period,
    grid: Grid,
    names: Arc<[String]>,
    origin: Arc<Origin>,
    code_origin: Arc<Origin>,
    embedded_file: Option<Arc<Source>>,
    script: Option<Arc<ScriptText>>,
    golly: Arc<GollyRule>,
    warnings: Arc<[Error]>,
    fixed_draws: FixedDraws,
}

/// A script, and the words that it was asked for in.
#[derive(Debug)]
pub struct ScriptText {
    /// Its file.
    pub source: Arc<Source>,
    /// Its name, with the parameters that were given.
    pub spelling: String,
}

/// What gives a rule's answers.
#[derive(Clone)]
enum Code {
    /// It is shown whole neighborhoods.
    Listed(Arc<dyn Rule>),
    /// It asks for what it needs.
    Asking(Arc<Asking>),
}

/// The shape of the cells that a rule is meant for. Every board stores them as squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grid {
    /// Squares.
    Square,
    /// Hexagons, with each row half a cell to the left of the one above.
    Hexagonal,
    /// Triangles, which point down where x + y is even.
    Triangular,
}

impl Grid {
    fn suggested_by(neighborhood: &[Offset]) -> Self {
        let has_all = Offset::HEXAGONAL.iter().all(|offset| neighborhood.contains(offset));
        let is_hexagonal = neighborhood.len() == Offset::HEXAGONAL.len() && has_all;
        if is_hexagonal { Self::Hexagonal } else { Self::Square }
    }
}

/// Asks a rule what it is, and names its origin if that panics.
fn declared_by<T>(origin: &Origin, info: impl FnOnce() -> T) -> Result<T> {
    catch_panic(|| Ok(info()))
        .map_err(|error| Error::from(error).with_kind(ErrorKind::Fault).context(origin))
}

fn refusal(info: &RuleInfo, origin: &Origin, complaint: &str) -> Error {
    Error::new(format!("rule `{}` ({origin}) {complaint}", info.name))
}

impl CheckedRule {
    /// Checks the declaration of `rule`.
    pub fn new(rule: Arc<dyn Rule>, origin: &Origin) -> Result<Self> {
        let info = declared_by(origin, || rule.info())?;
        declaration::check(&info).map_err(|complaint| refusal(&info, origin, &complaint))?;
        Ok(Self::of(Code::Listed(rule), info, origin))
    }

    /// Checks the declaration of a rule that asks through the plugin interface.
    pub fn of_asker(asker: Asker, origin: &Origin) -> Result<Self> {
        let info = declared_by(origin, || asker.info())?;
        let stepping = match asker {
            Asker::Cells(_) => Stepping::Cells,
            Asker::Blocks(_) => Stepping::Blocks,
        };
        Self::of_logic(Box::new(PluginLogic(asker)), info, stepping, origin)
    }

    /// Checks the declaration of a rule that asks.
    pub fn of_logic(
        logic: Box<dyn Logic>,
        mut info: AskingInfo,
        stepping: Stepping,
        origin: &Origin,
    ) -> Result<Self> {
        declaration::check_asking(&info, stepping)
            .map_err(|complaint| refusal(&info.rule, origin, &complaint))?;

        let mut period = info.period;
        let mut outward = info.rule.clone();
        if stepping == Stepping::Blocks {
            // To an engine it is a rule of the Moore neighborhood, which holds the cell's block.
            outward.neighborhood = Offset::MOORE.into();
            outward.counts_only = false;
            period = Period { x: 2, y: 2, t: lcm(2, period.t) };
            info.period.t = info.period.t.max(2);
        }
        let names = std::mem::take(&mut info.names);
        let asking = Asking::new(logic, info, stepping, declaration::range(&outward));
        let rule = Self { period, ..Self::of(Code::Asking(Arc::new(asking)), outward, origin) };
        Ok(rule.with_names(names))
    }

    fn of(code: Code, mut info: RuleInfo, origin: &Origin) -> Self {
        let fixed_draws = FixedDraws::of(&info.draws);
        // A parameter often turns chance off, and then the rule can settle like any other.
        if fixed_draws.count() == info.draws.len() {
            info.draws.clear();
        }
        Self {
            code,
            range: declaration::range(&info),
            period: Period::NONE,
            grid: Grid::suggested_by(&info.neighborhood),
            names: Arc::default(),
            info: Arc::new(info),
            origin: Arc::new(origin.clone()),
            code_origin: Arc::new(origin.clone()),
            embedded_file: None,
            script: None,
            golly: Arc::new(GollyRule::of(GollyAlgorithm::RuleLoader)),
            warnings: Arc::default(),
            fixed_draws,
        }
    }

    /// Sets the shape of the cells.
    pub fn with_grid(self, grid: Grid) -> Self {
        Self { grid, ..self }
    }

    /// Sets what Golly makes of the rule.
    pub fn with_golly(self, golly: GollyRule) -> Self {
        Self { golly: Arc::new(golly), ..self }
    }

    /// Marks a rule that came inside a pattern file, and so must travel with what is saved.
    pub fn with_embedded_file(self, file: Arc<Source>) -> Self {
        Self { embedded_file: Some(file), ..self }
    }

    /// Keeps the script that the rule was made from, which may also define quantities.
    pub fn with_script(self, script: ScriptText) -> Self {
        Self { script: Some(Arc::new(script)), ..self }
    }

    /// Adds to what the user should know about how the rule was read.
    pub fn with_warnings(self, warnings: impl IntoIterator<Item = Error>) -> Self {
        Self { warnings: self.warnings.iter().cloned().chain(warnings).collect(), ..self }
    }

    /// The same rule as a named entry presents it.
    pub fn with_info(
        self,
        origin: &Origin,
        restyle: impl FnOnce(RuleInfo) -> RuleInfo,
    ) -> Result<Self> {
        let info = restyle(RuleInfo::clone(&self.info));
        declaration::check(&info)
            .map_err(|complaint| Error::new(format!("the rule {complaint}")))?;
        Ok(Self { info: Arc::new(info), origin: Arc::new(origin.clone()), ..self })
    }

    /// The declaration.
    pub fn info(&self) -> &RuleInfo {
        &self.info
    }

    /// The canonical name.
    pub fn name(&self) -> &str {
        &self.info.name
    }

    /// The spelling for board files.
    pub fn golly_name(&self) -> &str {
        self.golly.name.as_deref().unwrap_or(self.name())
    }

    /// Whether Golly's files of a bounded board hold differences from the background.
    pub fn golly_inverts(&self) -> bool {
        self.golly.inverts
    }

    /// What Golly makes of the rule.
    pub fn golly(&self) -> &GollyRule {
        &self.golly
    }

    /// The `@RULE` section of a pattern file that defines the rule, if one does.
    pub fn embedded_file(&self) -> Option<&Arc<Source>> {
        self.embedded_file.as_ref()
    }

    /// The script that the rule was made from, if it was.
    pub fn script(&self) -> Option<&ScriptText> {
        self.script.as_deref()
    }

    /// What the user should know about how the rule was read.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// Where the code that gives the answers comes from, whatever entry has named it since.
    pub fn code_origin(&self) -> &Origin {
        &self.code_origin
    }

    /// Where the rule comes from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// How many states there are.
    pub fn states(&self) -> usize {
        self.info.states as usize
    }

    /// How far the rule looks on either axis; at least 1.
    pub fn range(&self) -> usize {
        self.range
    }

    /// Whether the rule is one-dimensional.
    pub fn sees_only_own_row(&self) -> bool {
        self.info.neighborhood.iter().all(|offset| offset.dy == 0)
    }

    /// After how many cells and generations the rule is the same again.
    pub fn period(&self) -> Period {
        self.period
    }

    /// The move `by`, rounded down so that a pattern keeps its place in the rule's period.
    /// Centering must not change what a pattern does.
    pub fn in_step(&self, by: Point) -> Point {
        let phase = Phase::of(self.period, by, 0);
        Point::new(by.x - i64::from(phase.x), by.y - i64::from(phase.y))
    }

    /// Two points and generations have the same of this just when the rule is alike at both.
    pub fn likeness(&self, point: Point, generation: Generation) -> Phase {
        // Every triangle that points the same way is alike.
        let point = match self.grid {
            Grid::Triangular => Point::new(point.x.wrapping_add(point.y), 0),
            Grid::Square | Grid::Hexagonal => point,
        };
        Phase::of(self.period, point, generation)
    }

    /// The shape of the cells.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    fn asking(&self) -> Option<&Asking> {
        match &self.code {
            Code::Listed(_) => None,
            Code::Asking(asking) => Some(asking),
        }
    }

    /// Whether the rule steps cells or blocks.
    pub fn stepping(&self) -> Stepping {
        self.asking().map_or(Stepping::Cells, Asking::stepping)
    }

    /// What the rule is told when it asks for the time at `phase` of its period.
    pub fn told_time(&self, phase: u32) -> u32 {
        phase % self.asking().map_or(1, Asking::told_period)
    }

    /// For a rule that asks: all that it does, or why that is not known. The first call takes time.
    pub fn decisions(&self) -> Option<Result<&Decisions, Obstacle>> {
        let decisions = self.asking()?.decisions();
        Some(decisions.map_err(|obstacle| obstacle.clone().map(|error| self.failure(error))))
    }

    /// The error of a rule of place, time or chance that fails for some case. A rule with a table
    /// may fail for cases that a board never has.
    pub fn check_ahead(&self) -> Result<()> {
        // Sums are tried as if free of one another, so the failing case may be none.
        if self.has_table() || !self.info.sums.is_empty() {
            return Ok(());
        }
        match self.decisions() {
            Some(Err(Obstacle::Fails(error))) => Err(error),
            _ => Ok(()),
        }
    }

    /// Whether a call of `chance` may make a difference.
    pub fn has_chances(&self) -> bool {
        self.asking().is_some_and(Asking::has_chances)
    }

    /// Whether the rule has a draw or a chance that can fall either way.
    pub fn is_random(&self) -> bool {
        !self.info.draws.is_empty() || self.has_chances()
    }

    /// Whether the next state follows from the neighborhood and the declared draws alone.
    pub fn has_table(&self) -> bool {
        self.period == Period::NONE && !self.has_chances()
    }

    /// How many ways the declared draws can fall.
    pub fn outcomes(&self) -> usize {
        1 << self.info.draws.len()
    }

    /// Whether both are clones of one rule.
    pub fn is(&self, other: &Self) -> bool {
        match (&self.code, &other.code) {
            (Code::Listed(own), Code::Listed(other)) => Arc::ptr_eq(own, other),
            (Code::Asking(own), Code::Asking(other)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }
}

impl fmt::Debug for CheckedRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rulelab_plugin::{Cell, State, Sum};

    struct Declared(RuleInfo);

    impl Rule for Declared {
        fn info(&self) -> RuleInfo {
            self.0.clone()
        }

        fn next(&self, cell: Cell<'_>) -> Result<State, rulelab_plugin::Error> {
            assert!(cell.state == 0, "too lively");
            Ok(cell.count(1) as State)
        }
    }

    fn checked(info: RuleInfo) -> Result<CheckedRule> {
        CheckedRule::new(Arc::new(Declared(info)), &Origin::Plugin("test".into()))
    }

    #[test]
    fn a_bad_declaration_is_refused() {
        let plain = || RuleInfo::new("r", 2, Offset::VON_NEUMANN);
        for (info, complaint) in [
            (RuleInfo::new("r", 257, []), "257 states"),
            (RuleInfo::new("two\nlines", 2, []), "one line"),
            (RuleInfo::new("r", 2, [Offset::new(i32::MIN, 0)]), "past the limit"),
            (RuleInfo::new("r", 2, [Offset::new(1, 0); 2]), "twice"),
            (plain().with_sums([Sum::count(1, 3)]), "each offset"),
            (plain().with_sums([Sum::new([i32::MAX; 4], [0, 1])]), "31 bits"),
            (plain().with_draws([f64::NAN]), "NaN"),
            (plain().with_soup_states([2]), "random boards"),
        ] {
            let message = checked(info).unwrap_err().to_string();
            assert!(message.contains(complaint) && message.contains("plugin `test`"), "{message}");
        }
    }

    #[test]
    fn a_bad_answer_names_the_plugin_and_the_neighborhood() {
        let rule = checked(RuleInfo::new("r", 2, Offset::VON_NEUMANN)).unwrap();
        assert_eq!(
            rule.outcomes_of(0, &[1, 0, 1, 0]).unwrap_err().message(),
            "rule `r` (plugin `test`) gave state 2 for a cell in state 0 with neighbors \
             [1, 0, 1, 0], but its states are 0 to 1"
        );
        let panicked = rule.outcomes_of(1, &[0; 4]).unwrap_err();
        assert!(panicked.message().ends_with("failed: panic: too lively"));
    }
}
