//! Plugins, rule folders, engines and limits.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rulelab_core::{Error, Limits, Result, parse_amount};
use rulelab_engine::{EngineKind, Isa, Options};
use rulelab_runner::WorkbenchConfig;
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::thread;

const ENGINES: &str = "Plugins and engines";
const LIMITS: &str = "Limits";

/// What a run can draw on, and how far it may go.
#[derive(Args, Clone, Debug, Default)]
pub struct WorkbenchArgs {
    /// Load a plugin's library (repeatable)
    #[arg(long = "plugin", value_name = "LIBRARY", global = true, help_heading = ENGINES)]
    pub plugins: Vec<PathBuf>,
    /// Look here first for rule files (repeatable)
    #[arg(long = "rules", value_name = "DIR", global = true, help_heading = ENGINES)]
    pub rule_folders: Vec<PathBuf>,
    /// The engine; every one gives the same result [default: auto]
    #[arg(long, ignore_case = true, value_parser = engine_parser())]
    #[arg(global = true, help_heading = ENGINES)]
    pub engine: Option<EngineKind>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", global = true, help_heading = ENGINES)]
    pub threads: Option<NonZeroU16>,
    /// Memory for a board and its engine [default: 2G]
    #[arg(long, value_name = "BYTES", value_parser = parse_amount)]
    #[arg(global = true, help_heading = LIMITS)]
    pub memory: Option<u64>,
    /// Size of a file, read or written [default: 1G]
    #[arg(long, value_name = "BYTES", value_parser = parse_amount)]
    #[arg(global = true, help_heading = LIMITS, hide_short_help = true)]
    pub max_file_size: Option<u64>,
    /// Operations in one call of a script [default: 1000000]
    #[arg(long, value_name = "N", value_parser = parse_amount)]
    #[arg(global = true, help_heading = LIMITS, hide_short_help = true)]
    pub max_script_operations: Option<u64>,
    /// Cases in a sweep [default: 100000000]
    #[arg(long, value_name = "N", value_parser = parse_amount)]
    #[arg(global = true, help_heading = LIMITS, hide_short_help = true)]
    pub max_cases: Option<u64>,
    /// Pixels in a picture [default: 64M]
    #[arg(long, value_name = "N", value_parser = parse_amount)]
    #[arg(global = true, help_heading = LIMITS, hide_short_help = true)]
    pub max_pixels: Option<u64>,
}

impl WorkbenchArgs {
    /// The limits, raised or lowered as asked.
    pub fn limits(&self) -> Limits {
        let usual = Limits::default();
        Limits {
            memory: self.memory.unwrap_or(usual.memory),
            file_size: self.max_file_size.unwrap_or(usual.file_size),
            script_operations: self.max_script_operations.unwrap_or(usual.script_operations),
            sweep_cases: self.max_cases.unwrap_or(usual.sweep_cases),
            pixels: self.max_pixels.unwrap_or(usual.pixels),
            ..usual
        }
    }

    /// The options for the engines.
    pub fn options(&self) -> Result<Options> {
        Ok(Options {
            engine: self.engine.unwrap_or_default(),
            threads: self.start_threads(),
            isa: isa()?,
            limits: self.limits(),
            ..Options::default()
        })
    }

    /// What a workbench is to be made from.
    pub fn config(&self) -> Result<WorkbenchConfig> {
        Ok(WorkbenchConfig {
            options: self.options()?,
            libraries: self.plugins.clone(),
            rule_folders: self.rule_folders.clone(),
        })
    }

    /// Sizes rayon's pool as asked, and says how many threads it has.
    fn start_threads(&self) -> usize {
        let Some(threads) = self.threads else {
            return thread::available_parallelism().map_or(1, usize::from);
        };
        let threads = usize::from(threads.get());
        // It fails only if the pool is running already, with the same number.
        let _ = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
        threads
    }
}

fn engine_parser() -> impl TypedValueParser<Value = EngineKind> {
    PossibleValuesParser::new(EngineKind::ALL.map(EngineKind::name)).map(|name| {
        let mut engines = EngineKind::ALL.into_iter();
        engines.find(|engine| engine.name().eq_ignore_ascii_case(&name)).unwrap_or_default()
    })
}

/// The best instruction set, unless `RULELAB_ISA` names another.
pub fn isa() -> Result<Isa> {
    let name = std::env::var("RULELAB_ISA").unwrap_or_default();
    if name.is_empty() {
        return Ok(Isa::best());
    }
    if let Some(isa) = Isa::available().into_iter().find(|isa| isa.name() == name) {
        return Ok(isa);
    }
    let known: Vec<&str> = Isa::available().into_iter().map(Isa::name).collect();
    let known = known.join(", ");
    Err(Error::new(format!("RULELAB_ISA is `{name}`, but this processor has: {known}")))
}
