//! All that a run can draw on: plugins, files, and the options for the engines.

use super::catalog;
use super::quantities::KnownQuantities;
use super::rule_file::RuleFile;
use crate::files::{Files, MemoryFiles, read_board_file, read_text};
use crate::paths::{failure, shown};
use crate::snapshot::KnownRecords;
use crate::spec::BaseFolder;
use rulelab_core::{
    CheckedRule, Error, ErrorKind, Origin, Registry, Remedy, Result, Source, UserText,
    is_plain_name,
};
use rulelab_engine::Options;
use rulelab_formats::BoardFile;
use rulelab_plugin::{Factory, Plugin, Spec};
use rulelab_script::ScriptOutput;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Finds rules and topologies by name, and runs scenarios with them.
///
/// It remembers the rules that it has read and compiled, so keep one for many scenarios, and make
/// a new one to see changes to files.
pub struct Workbench {
    /// How boards are run.
    #[doc(hidden)]
    pub options: Options,
    /// Searched for rule files before any other folder.
    #[doc(hidden)]
    pub rule_folders: Vec<PathBuf>,
    files: Arc<dyn Files>,
    pub(super) registry: Registry,
    pub(super) script_output: ScriptOutput,
    libraries: Vec<Library>,
    defined_rules: Vec<(String, Arc<MakeRule>)>,
    rule_files: Arc<Mutex<HashMap<PathBuf, Arc<[RuleFile]>>>>,
    /// So that one rule for many scenarios is compiled once.
    known_rules: Arc<Mutex<HashMap<RuleKey, KnownRule>>>,
    pub(super) known_quantities: Arc<KnownQuantities>,
    pub(crate) known_records: Arc<KnownRecords>,
}

type MakeRule = dyn Fn(&Spec<'_>) -> Result<CheckedRule> + Send + Sync;

/// A plugin that was loaded from a file.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Library {
    /// The plugin's name.
    pub plugin: String,
    /// The file.
    pub path: PathBuf,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct RuleKey {
    pub spelling: String,
    /// The folder that it was sought from.
    pub folder: PathBuf,
}

#[derive(Clone)]
pub(super) struct KnownRule {
    pub rule: CheckedRule,
    /// The files that it was made from.
    pub files: Vec<PathBuf>,
}

impl Default for Workbench {
    fn default() -> Self {
        Self::new()
    }
}

impl Workbench {
    /// With the built-in rules and topologies, and no files.
    pub fn new() -> Self {
        Self::with_files(MemoryFiles::default())
    }

    /// The same, with `files` for the boards and rules that scenarios name.
    pub fn with_files(files: impl Files + 'static) -> Self {
        let mut workbench = Self {
            options: Options::default(),
            rule_folders: Vec::new(),
            files: Arc::new(files),
            registry: Registry::default(),
            script_output: ScriptOutput::default(),
            libraries: Vec::new(),
            defined_rules: Vec::new(),
            rule_files: Arc::default(),
            known_rules: Arc::default(),
            known_quantities: Arc::default(),
            known_records: Arc::default(),
        };
        workbench
            .register(rulelab_p2life::plugin(), &Origin::Bundled)
            .expect("the first plugin's names are its own");
        workbench
    }

    /// Adds rules and topologies that are part of this program, unless one of their names is taken.
    pub fn link(&mut self, plugin: Plugin) -> Result<()> {
        self.register(plugin, &Origin::Linked)
    }

    /// Sets how many bytes a board and its engine may take. The default is 2 GiB.
    pub fn set_memory_limit(&mut self, bytes: u64) {
        self.options.limits.memory = bytes;
    }

    fn register(&mut self, plugin: Plugin, origin: &Origin) -> Result<()> {
        for export in plugin.exports() {
            let is_rule = !matches!(export.factory, Factory::Topology(_));
            if is_rule && catalog::is_built_in(&export.name) {
                return Err(Error::new(format!(
                    "plugin `{}` ({origin}) defines the rule `{}`, which rulelab already defines",
                    plugin.name(),
                    export.name
                )));
            }
        }
        self.registry.remove(plugin.name(), &Origin::Bundled);
        self.registry.register(plugin, origin)?;
        // A name may now mean the new plugin's rule.
        self.known_rules().clear();
        Ok(())
    }
}

#[doc(hidden)]
impl Workbench {
    /// Adds a plugin that was loaded from the library at `path`.
    pub fn add_library(&mut self, plugin: Plugin, path: &Path) -> Result<()> {
        let library = Library { plugin: plugin.name().to_owned(), path: path.to_owned() };
        self.register(plugin, &Origin::Library(shown(path)))?;
        self.libraries.push(library);
        Ok(())
    }

    /// Gives `show` the first lines that scripts print, each with its place. Call it before any
    /// script is loaded.
    pub fn on_script_output(&mut self, show: impl Fn(&str) + Send + 'static) {
        self.script_output = ScriptOutput::new(show);
    }

    /// The same workbench for each of `count` boards that run at once, and share the memory.
    pub fn shared_by(&self, count: usize) -> Self {
        Self {
            options: Options {
                limits: self.options.limits.shared_by(count),
                ..self.options.clone()
            },
            rule_folders: self.rule_folders.clone(),
            files: self.files.clone(),
            registry: self.registry.clone(),
            script_output: self.script_output.clone(),
            libraries: self.libraries.clone(),
            defined_rules: self.defined_rules.clone(),
            rule_files: self.rule_files.clone(),
            known_rules: self.known_rules.clone(),
            known_quantities: self.known_quantities.clone(),
            known_records: self.known_records.clone(),
        }
    }

    /// Adds a rule of the front end's own, which outranks all others and is never remembered here.
    pub fn define_rule(
        &mut self,
        name: String,
        make: impl Fn(&Spec<'_>) -> Result<CheckedRule> + Send + Sync + 'static,
    ) {
        self.defined_rules.push((name, Arc::new(make)));
    }

    pub(super) fn defined_rule(&self, text: &str) -> Option<Result<CheckedRule>> {
        let name = text.split('(').next()?;
        let (_, make) = self.defined_rules.iter().find(|(own, _)| own == name)?;
        Some(Spec::parse(text).map_err(Error::from).and_then(|spec| make(&spec)))
    }

    /// Forgets what a change to the files may have outdated. Built-in rules stay compiled, unless a
    /// rule file has come or gone that could take their names.
    pub fn forget_files(&self) {
        let mut listings = self.rule_files.lock().unwrap_or_else(PoisonError::into_inner);
        if listings.iter().any(|(folder, known)| *known != self.list(folder)) {
            listings.clear();
            self.known_rules().clear();
        }
        self.known_rules().retain(|_, known| known.files.is_empty());
        self.known_quantities.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// The libraries that are loaded.
    pub fn libraries(&self) -> &[Library] {
        &self.libraries
    }

    /// The folders that rule files are looked for in, in order.
    pub fn search_folders(&self, folder: &BaseFolder) -> Vec<PathBuf> {
        let mut folders = self.rule_folders.clone();
        folders.push(folder.path().to_owned());
        if let Some(shared) = self.files.shared_rules(folder.path()) {
            folders.push(shared);
        }
        folders
    }

    /// Refuses a scenario that needs a plugin which is not there.
    pub fn require_plugin(&self, name: &UserText) -> Result<()> {
        if self.registry.has_plugin(&name.text) {
            return Ok(());
        }
        let mut error = Error::new(format!("the plugin `{}` is not loaded", name.text))
            .with_kind(ErrorKind::UnknownName)
            .with_remedy(Remedy::LoadPlugin);
        if !is_plain_name(&name.text) {
            error = error.with_label("a scenario gives a plugin's name, never its path");
        }
        Err(name.blame(error))
    }

    /// Reads a text file.
    pub(crate) fn read(&self, path: &Path) -> Result<Arc<Source>> {
        let stream = self.files.open(path).map_err(|error| failure("read", path, error))?;
        read_text(stream, &shown(path), &self.options.limits)
    }

    /// Reads a file that the input in `folder` depends on.
    pub(crate) fn read_for(&self, path: &Path, folder: &BaseFolder) -> Result<Arc<Source>> {
        folder.note(path);
        self.read(path)
    }

    /// Loads a board file that the input in `folder` depends on.
    pub(crate) fn board_file(&self, path: &Path, folder: &BaseFolder) -> Result<BoardFile> {
        folder.note(path);
        let stream = self.files.open(path).map_err(|error| failure("read", path, error))?;
        read_board_file(stream, &shown(path), &self.options.limits)
    }

    /// Notes the library that a rule or topology came from, if it came from one.
    pub(super) fn note_library(&self, origin: &Origin, folder: &BaseFolder) {
        if let Origin::Plugin(name) = origin
            && let Some(library) = self.libraries.iter().find(|library| library.plugin == *name)
        {
            folder.note(&library.path);
        }
    }

    /// Every rule file that can be seen from `folder`, the preferred first.
    pub(super) fn rule_files(&self, folder: &BaseFolder) -> Vec<RuleFile> {
        let mut files = Vec::new();
        for searched in self.search_folders(folder) {
            let mut known = self.rule_files.lock().unwrap_or_else(PoisonError::into_inner);
            let listing = known.entry(searched).or_insert_with_key(|path| self.list(path));
            files.extend_from_slice(listing);
        }
        files
    }

    /// Whether there is a file at `path`.
    pub(super) fn has_file(&self, path: &Path) -> bool {
        self.files.open(path).is_ok()
    }

    fn list(&self, folder: &Path) -> Arc<[RuleFile]> {
        let paths = self.files.list(folder);
        let mut files: Vec<RuleFile> = paths.iter().filter_map(|path| RuleFile::at(path)).collect();
        files.sort();
        files.into()
    }

    pub(super) fn known_rules(&self) -> MutexGuard<'_, HashMap<RuleKey, KnownRule>> {
        self.known_rules.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
