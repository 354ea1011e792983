//! From what a user calls a rule to the rule: a file's, a plugin's, the catalog's, or a notation.

use super::rule_file::{RuleFile, RuleFormat};
use super::workbench::{KnownRule, RuleKey, Workbench};
use super::{catalog, classics};
use crate::spec::{BaseFolder, Parameter, with_parameters};
use rulelab_core::{CheckedRule, Error, ErrorKind, Origin, Remedy, Result, Source, UserText};
use rulelab_plugin::Spec;
use rulelab_rules::{
    Annotation, Definition, has_only_looks, read_rule_file, read_table_file, read_tree_file,
    same_name, with_colors_file, with_looks_of_rule_file,
};
use std::sync::Arc;

/// A sweep goes through far more rules than are worth keeping.
pub(super) const MOST_REMEMBERED: usize = 256;
/// How many names may lead to other names before it is taken for a circle.
const MAX_DEPTH: usize = 8;

#[doc(hidden)]
impl Workbench {
    /// Whether `name` means a rule already. The classics do not count, since they give way.
    pub fn is_rule_name_taken(&self, name: &UserText, folder: &BaseFolder) -> bool {
        let is_classic = classics::find(&name.text).is_some();
        self.rule(name, folder).is_ok_and(|rule| !is_classic || *rule.origin() != Origin::BuiltIn)
    }

    /// The rule that `name` names or spells, without any `:topology`.
    pub fn rule(&self, name: &UserText, folder: &BaseFolder) -> Result<CheckedRule> {
        if let Some(rule) = self.defined_rule(&name.text) {
            return rule;
        }
        let key = RuleKey { spelling: name.text.clone(), folder: folder.path().to_owned() };
        if let Some(known) = self.known_rules().get(&key) {
            folder.note_all(&known.files);
            return Ok(known.rule.clone());
        }

        // A list of its own tells which files this rule needs, whatever else the input has used.
        let own_folder = BaseFolder::new(folder.path());
        let search = Search { workbench: self, folder: &own_folder, depth: 0 };
        let found = search.resolve(&name.narrow(name.text.trim()));
        let files = own_folder.used();
        folder.note_all(&files);

        let found = KnownRule { rule: found?, files };
        let mut known_rules = self.known_rules();
        if known_rules.len() >= MOST_REMEMBERED {
            known_rules.clear();
        }
        Ok(known_rules.entry(key).or_insert(found).rule.clone())
    }
}

impl Workbench {
    /// The rule that `name` names, with other values for some of its parameters.
    pub(crate) fn rule_with_parameters(
        &self,
        name: &UserText,
        parameters: &[Parameter],
        folder: &BaseFolder,
    ) -> Result<CheckedRule> {
        let with = |parameters: &[Parameter]| {
            let spelling = with_parameters(&name.text, parameters).map_err(|e| name.blame(e))?;
            self.rule(&UserText::new(spelling), folder)
        };
        let error = match with(parameters) {
            Ok(rule) => return Ok(rule),
            Err(error) => error,
        };

        // The spelling was made here, so an error in it belongs to one of its parts.
        let key = match self.rule(name, folder) {
            Err(error) if error.kind() == ErrorKind::UnknownName => return Err(error),
            Ok(plain) if !plain.name().contains('(') => {
                let message = format!("rule `{}` has no parameters", plain.name());
                return Err(parameters[0].key.blame(Error::new(message)));
            }
            Ok(_) => {
                let fails_alone = |one: &&Parameter| with(std::slice::from_ref(one)).is_err();
                &parameters.iter().find(fails_alone).unwrap_or(&parameters[0]).key
            }
            Err(_) if error.file().is_some() => return Err(error),
            Err(_) => name,
        };
        Err(key.blame(error.without_place()))
    }
}

/// The text of a rule file or of an entry of the catalog.
struct RuleText<'a> {
    name: &'a str,
    format: RuleFormat,
    source: Arc<Source>,
    origin: Origin,
}

/// The search for one rule.
#[derive(Clone, Copy)]
struct Search<'a> {
    workbench: &'a Workbench,
    folder: &'a BaseFolder,
    /// How many names have led to this one.
    depth: usize,
}

impl Search<'_> {
    fn deeper(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }

    fn resolve(self, name: &UserText) -> Result<CheckedRule> {
        if self.depth > MAX_DEPTH {
            let message = format!("the rule `{}` is defined in terms of itself", name.text);
            return Err(name.blame(Error::new(message)));
        }
        let rule = self.find(&name.text).map_err(|error| name.blame(error))?;
        self.workbench.note_library(rule.origin(), self.folder);
        Ok(rule)
    }

    fn find(self, text: &str) -> Result<CheckedRule> {
        let is_a_file = || self.candidate_files().iter().any(|file| file.is_called(text));
        if text.contains('|') && !text.contains('(') && !is_a_file() {
            return self.alternating(text);
        }
        // `dir/Wire.rule` has a slash and ends in `le`, as a triangular rule does.
        if text.contains('/') && is_file_name(text) {
            return Err(self.unknown(text));
        }
        // No file or plugin can have a slash in its name, so the usual rule strings need no search.
        if text.contains('/') && !text.contains('(') {
            return rulelab_rules::parse(text).unwrap_or_else(|| Err(self.unknown(text)));
        }

        let spec = Spec::parse(text)?;
        let files = self.candidate_files();
        if let Some(file) = file_for(&spec, &files) {
            return self.build_from_file(file, &spec);
        }
        if let Some(rule) = self.workbench.registry.rule(text) {
            return rule;
        }
        if let Some(named) = catalog::find(spec.name()) {
            let rule = self.build_from_catalog(named, &spec)?;
            let warning = catalog::ambiguity(spec.name(), rule.name());
            return Ok(rule.with_warnings(warning));
        }
        if is_file_name(text) {
            return Err(self.unknown(text));
        }
        if let Some(rule) = rulelab_rules::parse(text) {
            return rule;
        }
        if let Some(file) = self.file_with_alias(&files, text)? {
            return self.find(&file.name);
        }
        let lower = text.to_ascii_lowercase();
        for suffix in Annotation::ALL.map(Annotation::suffix) {
            if let Some(named) =
                lower.strip_suffix(&suffix.to_ascii_lowercase()).and_then(catalog::find)
            {
                let plain = self.find(named.name)?;
                return self.deeper().find(&format!("{}{suffix}", plain.name()));
            }
        }
        // A definition that was passed over for its parameters can say that it takes none.
        if let Some(file) = files.iter().find(|file| file.is_called(spec.name())) {
            return self.build_from_file(file, &spec);
        }
        let (name, source) = classics::find(spec.name()).ok_or_else(|| self.unknown(text))?;
        let format = RuleFormat::Script;
        self.build(&RuleText { name, format, source, origin: Origin::BuiltIn }, &spec)
    }

    /// Rules that take turns. A name stands for its rule string, which is all that can take a turn.
    fn alternating(self, text: &str) -> Result<CheckedRule> {
        let mut strings = Vec::new();
        for part in text.split('|').map(str::trim) {
            let named = catalog::find(part).map(|named| self.find(named.name)).transpose()?;
            strings.push(named.map_or(part.to_owned(), |rule| rule.name().to_owned()));
        }
        let is_as_written = text.split('|').map(str::trim).eq(&strings);
        let spelled = if is_as_written { text.to_owned() } else { strings.join("|") };
        rulelab_rules::parse(&spelled).unwrap_or_else(|| {
            let message = format!("`{}` is not a rule string, so it cannot take turns", strings[0]);
            Err(Error::new(message).with_help("a script can take turns by `around.t`"))
        })
    }

    /// A file may give new colors to the built-in rule of its own name, so the files that led
    /// here are passed over.
    fn candidate_files(self) -> Vec<RuleFile> {
        let mut files = self.workbench.rule_files(self.folder);
        if self.depth > 0 {
            files.retain(|file| !self.folder.has_used(&file.path));
        }
        files
    }

    fn file_with_alias<'f>(
        self,
        files: &'f [RuleFile],
        name: &str,
    ) -> Result<Option<&'f RuleFile>> {
        for file in files.iter().filter(|file| file.format == RuleFormat::Definition) {
            let definition = Definition::read(&self.workbench.read(&file.path)?)?;
            if definition.aliases.iter().any(|alias| same_name(alias, name)) {
                return Ok(Some(file));
            }
        }
        Ok(None)
    }

    fn build_from_file(self, file: &RuleFile, spec: &Spec<'_>) -> Result<CheckedRule> {
        let source = self.workbench.read_for(&file.path, self.folder)?;
        let text =
            RuleText { name: &file.name, format: file.format, source, origin: file.origin() };
        let rule = self.build(&text, spec)?;

        let colors = file.path.with_extension("colors");
        let has_colors_apart = matches!(file.format, RuleFormat::Table | RuleFormat::Tree);
        if !has_colors_apart || !self.workbench.has_file(&colors) {
            return Ok(rule);
        }
        with_colors_file(rule, &self.workbench.read_for(&colors, self.folder)?.text, &text.origin)
    }

    fn build_from_catalog(
        self,
        named: &catalog::NamedRule,
        spec: &Spec<'_>,
    ) -> Result<CheckedRule> {
        let source = named.source.clone();
        let text =
            RuleText { name: named.name, format: named.format, source, origin: Origin::BuiltIn };
        self.build(&text, spec)
    }

    fn build(self, text: &RuleText<'_>, spec: &Spec<'_>) -> Result<CheckedRule> {
        let RuleText { name, format, source, origin } = text;
        if *format != RuleFormat::Script {
            spec.allow(&[])?;
        }
        match format {
            RuleFormat::Script => rulelab_script::load_rule(
                name,
                spec,
                source,
                origin,
                &self.workbench.options.limits,
                &self.workbench.script_output,
            ),
            RuleFormat::Golly if has_only_looks(&source.text) => match self.deeper().find(name) {
                // With no rule to color, the fault is that the file has none.
                Err(error) if error.kind() == ErrorKind::UnknownName => {
                    read_rule_file(name, source, origin)
                }
                found => with_looks_of_rule_file(found?, &source.text, origin),
            },
            RuleFormat::Golly => read_rule_file(name, source, origin),
            RuleFormat::Table => read_table_file(name, source, origin),
            RuleFormat::Tree => read_tree_file(name, source, origin),
            RuleFormat::Definition => {
                let definition = Definition::read(source)?;
                let rule = self.deeper().resolve(&definition.rule)?;
                definition.with_looks(rule, origin)
            }
        }
    }

    fn unknown(self, text: &str) -> Error {
        let name = text.split('(').next().unwrap_or(text);
        let known = self.workbench.rule_entries(self.folder);
        let error = Error::unknown("rule", name, known.iter().map(|entry| entry.name.as_str()));

        let has_suggestion = error.label().is_some();
        if is_file_name(text) {
            error.with_remedy(Remedy::AddRuleFolder)
        } else if has_suggestion {
            error.with_remedy(Remedy::ListRules)
        } else {
            error.with_remedy(Remedy::ListRulesOrAddFile)
        }
    }
}

/// The file that `spec` names: by its very name, or else by one that is spelled much the same.
fn file_for<'a>(spec: &Spec<'_>, files: &'a [RuleFile]) -> Option<&'a RuleFile> {
    let name = spec.name();
    // `cyclic.rule.toml` may stand for `cyclic(states=3)`, which is then the name that gets saved.
    let has_parameters = spec.text().contains('=');
    let mut files =
        files.iter().filter(|file| !(has_parameters && file.format == RuleFormat::Definition));
    if let Some(exact) = files.clone().find(|file| file.name == name) {
        return Some(exact);
    }
    // In a notation every sign counts: `b2-as12` is not `b2as12`.
    let is_notation = || matches!(rulelab_rules::parse(name), Some(Ok(_)));
    files
        .find(|file| file.name.eq_ignore_ascii_case(name) || file.is_called(name) && !is_notation())
}

/// Whether `text` is the path of a rule file, perhaps with parameters.
fn is_file_name(text: &str) -> bool {
    let path = text.split('(').next().unwrap_or(text);
    path.rsplit('/').next().and_then(RuleFormat::of).is_some()
}
