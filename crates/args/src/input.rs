//! The board to start from, and the flags that override what its file says.

use crate::numbers::parse_density;
use clap::Args;
use rulelab_core::{Error, Result, UserText};
use rulelab_runner::Input;
use rulelab_workbench::scenario::is_scenario_path;
use rulelab_workbench::spec::{BoardSource, Settings, Size, SoupSymmetry};
use std::path::{Path, PathBuf};

/// The board. `--rule` and `--topology` are left to each command, because `compare` takes two.
#[derive(Args, Clone, Debug, Default)]
pub struct InputArgs {
    /// A scenario, a board file, a task folder, or - for standard input
    pub input: Option<PathBuf>,
    /// Start from a named pattern or an apgcode
    #[arg(long, value_name = "NAME", conflicts_with = "random")]
    pub pattern: Option<String>,
    /// Start from a random board of this density, from 0 to 1
    #[arg(long, value_name = "DENSITY", value_parser = parse_density)]
    pub random: Option<f64>,
    /// Start from the soup that has this name on Catagolue, such as k_abc123
    #[arg(long, value_name = "NAME", conflicts_with_all = ["pattern", "random"])]
    pub soup: Option<String>,
    /// The symmetry of that soup, such as D8_1 [default: C1]
    #[arg(long, value_name = "NAME", value_parser = parse_symmetry)]
    pub symmetry: Option<SoupSymmetry>,
    /// The board's size, as in 80x60
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// The seed for random boards and rules
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The CSV value of a wall [default: the rule's number of states]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub wall: Option<i64>,
}

/// clap shows only an error's message, so the list of names goes into that.
pub fn parse_symmetry(text: &str) -> Result<SoupSymmetry> {
    text.parse().map_err(|error: Error| Error::new(error.help().unwrap_or(error.message())))
}

impl InputArgs {
    /// Whether any board is given.
    pub fn is_given(&self) -> bool {
        self.input.is_some() || self.source().is_some()
    }

    /// The board that a flag gives, in place of the input's.
    pub fn source(&self) -> Option<BoardSource> {
        match (&self.pattern, &self.soup) {
            (Some(name), _) => Some(BoardSource::Pattern(UserText::new(name))),
            (_, Some(name)) => Some(BoardSource::Soup(UserText::new(name))),
            _ => self.random.map(BoardSource::Random),
        }
    }

    /// The input's path, if it is a scenario's.
    pub fn scenario(&self) -> Option<&PathBuf> {
        self.input.as_ref().filter(|path| is_scenario_path(path))
    }

    /// These flags as settings, with the command's own rule and topology.
    pub fn settings(&self, rule: Option<&str>, topology: Option<&str>) -> Settings {
        Settings {
            rule: rule.map(UserText::new),
            topology: topology.map(UserText::new),
            seed: self.seed,
            width: self.size.map(|size| size.width),
            height: self.size.map(|size| size.height),
            wall: self.wall,
            source: self.source(),
            symmetry: self.symmetry,
            ..Settings::default()
        }
    }

    /// The input, or one of its variants.
    pub fn input(&self, variant: Option<&str>) -> Result<Input> {
        if let Some(name) = variant {
            let Some(scenario) = self.scenario() else {
                return Err(Error::new("`--variant` needs a scenario as the input"));
            };
            return Ok(Input::Variant { scenario: scenario.clone(), name: name.to_owned() });
        }
        match (&self.input, self.pattern.as_ref().or(self.soup.as_ref())) {
            (Some(path), _) if path == Path::new("-") => Ok(Input::StandardInput),
            (Some(path), _) => Ok(Input::Path(path.clone())),
            (None, Some(name)) => Ok(Input::described(name, Settings::default())),
            (None, None) if self.random.is_some() => {
                Ok(Input::described("random board", Settings::default()))
            }
            (None, None) => Err(Error::new("there is no board to start from").with_help(
                "give a scenario or a board file, `--pattern NAME` or `--random DENSITY`",
            )),
        }
    }
}
