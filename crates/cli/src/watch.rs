//! `rulelab test --watch`.
//!
//! Each round runs in a new process, the worker, because a library can never be unloaded.

use crate::given_flags::GivenFlags;
use crate::paths::Paths;
use crate::program;
use crate::terminal::{DIM, counted, say};
use rulelab_args::WorkbenchArgs;
use rulelab_core::Result;
use rulelab_runner::files::{self, MissingFile, Watcher};
use rulelab_runner::plugins;
use rulelab_runner::suite::{self, Report, Suite};
use rulelab_workbench::Workbench;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

const POLL: Duration = Duration::from_millis(150);
/// Past this many scenarios a round tests all, to keep the command line short.
const MOST_NAMED: usize = 200;

/// The files and folders that each scenario depends on. They are text, because JSON must hold them.
type Dependencies = BTreeMap<String, BTreeSet<String>>;

fn as_text(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

/// The worker's side.
pub fn write_dependencies(path: &Path, reports: &[Report], workbench: &Workbench) -> Result<()> {
    let mut all = Dependencies::new();
    for report in reports {
        let own = all.entry(as_text(&report.scenario)).or_default();
        own.extend(suite::dependencies(report, workbench).iter().map(|path| as_text(path)));
    }
    files::write_text(path, &serde_json::json!(all).to_string())
}

pub fn watch(paths: &Paths, flags: &WorkbenchArgs, given: &GivenFlags) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let mut watch = Watch {
        paths: paths.or_default(),
        libraries: &flags.plugins,
        given,
        list: scratch.path().join("dependencies.json"),
        scenarios: paths.suite()?.scenarios,
        dependencies: Dependencies::new(),
        watcher: Watcher::new(MissingFile::IsChange),
        installed: plugins::installed(),
        affected: BTreeSet::new(),
    };
    loop {
        let changed = watch.watcher.changed();
        watch.note_affected(&changed);
        // A linker writes in pieces, so wait until nothing more changes.
        if changed.is_empty() && !watch.affected.is_empty() {
            watch.run_round()?;
        }
        thread::sleep(POLL);
    }
}

struct Watch<'a> {
    paths: Vec<PathBuf>,
    libraries: &'a [PathBuf],
    given: &'a GivenFlags,
    /// Where the worker writes its [`Dependencies`].
    list: PathBuf,
    scenarios: BTreeSet<PathBuf>,
    dependencies: Dependencies,
    watcher: Watcher,
    installed: Vec<PathBuf>,
    /// The scenarios that the next round tests.
    affected: BTreeSet<PathBuf>,
}

impl Watch<'_> {
    fn note_affected(&mut self, changed: &[PathBuf]) {
        // An editor's save can hide a file for a moment.
        if let Ok(suite) = Suite::under(&self.paths) {
            self.scenarios = suite.scenarios;
        }
        let installed = plugins::installed();
        let has_new_plugin = installed != self.installed;
        self.installed = installed;

        for scenario in &self.scenarios {
            let is_affected = match self.dependencies.get(&as_text(scenario)) {
                Some(used) => changed.iter().any(|path| used.contains(&as_text(path))),
                None => true,
            };
            if is_affected || has_new_plugin {
                self.affected.insert(scenario.clone());
            }
        }
        self.affected.retain(|scenario| scenario.exists());
    }

    fn run_round(&mut self) -> Result<()> {
        let affected = std::mem::take(&mut self.affected);
        for scenario in &affected {
            // All that is known if the worker fails before it can say more.
            let known = self.libraries.iter().chain([scenario]).map(|path| as_text(path));
            self.dependencies.insert(as_text(scenario), known.collect());
        }
        self.watch_dependencies();

        let tests_all = affected.len() == self.scenarios.len() || affected.len() > MOST_NAMED;
        let named = if tests_all { self.paths.clone() } else { Vec::from_iter(affected) };
        let reported = self.run_worker(&named)?;
        self.dependencies.extend(reported);
        self.watch_dependencies();

        let scenarios = counted(self.scenarios.len(), "scenario");
        say!("{DIM}Watching {scenarios}. Ctrl-C stops.{DIM:#}\n")
    }

    fn run_worker(&self, paths: &[PathBuf]) -> Result<Dependencies> {
        // A worker that crashes writes no list, and the last one must not pass for it.
        let _ = fs::remove_file(&self.list);
        let status = Command::new(program::path()?)
            .arg("test")
            .args(self.given.without(&["watch", "dependencies"]))
            .arg("--dependencies")
            .arg(&self.list)
            .arg("--")
            .args(paths)
            .status()?;
        if status.code().is_none() {
            say!("The run crashed ({status}). `rulelab plugin check` finds faults in plugins.")?;
        }
        let json = fs::read(&self.list).unwrap_or_default();
        Ok(serde_json::from_slice(&json).unwrap_or_default())
    }

    fn watch_dependencies(&mut self) {
        self.watcher.add(self.dependencies.values().flatten().map(PathBuf::from));
    }
}
