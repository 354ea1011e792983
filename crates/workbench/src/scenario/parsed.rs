//! A scenario that has been read, with its variants.

use super::format::{CensusTable, File, Variant};
use super::reader::Reader;
use super::sweep_table::SweepTable;
use crate::census::Choices;
use crate::paths::{has_extension, shown};
use crate::spec::{BaseFolder, JobSpec, Settings};
use rulelab_core::{Error, Generation, Limits, Result, Source, is_plain_name};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use toml::Spanned;

/// A scenario, or one of its variants: a board, a topology, a rule and a number of generations.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// Its file.
    #[doc(hidden)]
    pub path: PathBuf,
    /// Its name, if it is a variant.
    #[doc(hidden)]
    pub variant_name: Option<String>,
    /// What it shows.
    #[doc(hidden)]
    pub description: String,
    /// What to run.
    #[doc(hidden)]
    pub spec: JobSpec,
    /// The steps at which the snapshot shows the board, besides the last.
    pub(crate) shown_steps: Vec<Generation>,
    pub(crate) sweep: Option<Arc<SweepTable>>,
    pub(crate) source: Arc<Source>,
    variants: Vec<Scenario>,
}

/// Whether the file at `path` is taken for a scenario when it is named outright.
pub fn is_scenario_path(path: &Path) -> bool {
    has_extension(path, "toml")
}

impl Scenario {
    /// Reads a scenario from its text. It runs nothing and opens no file.
    ///
    /// Errors name `path`, and the files that the scenario names are relative to its folder.
    pub fn parse(path: impl AsRef<Path>, text: &str) -> Result<Self> {
        let path = path.as_ref();
        let source = crate::files::read_text(text.as_bytes(), &shown(path), &Limits::default())?;
        Self::from_source(path, source)
    }

    /// The variant called `name`. `base` is the scenario itself, unless a variant has that name.
    pub fn variant(&self, name: &str) -> Result<&Self> {
        for variant in &self.variants {
            if variant.variant_name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(name)) {
                return Ok(variant);
            }
        }
        if name == "base" {
            return Ok(self);
        }
        let mut known: Vec<&str> = self.variant_names().collect();
        known.push("base");
        Err(Error::unknown("variant", name, known.iter().copied())
            .with_help(format!("expected one of: {}", known.join(", ")))
            .in_file(&self.source.name))
    }

    /// The names of its variants, in order.
    pub fn variant_names(&self) -> impl Iterator<Item = &str> {
        self.variants.iter().filter_map(|variant| variant.variant_name.as_deref())
    }
}

#[doc(hidden)]
impl Scenario {
    /// Reads a scenario from text that is already decoded.
    pub fn from_source(path: &Path, source: Arc<Source>) -> Result<Self> {
        let reader = Reader::new(&source);
        let File {
            format: _,
            description,
            rule,
            topology,
            generations,
            seed,
            plugins,
            board,
            measure,
            expect,
            snapshot,
            variant: variant_tables,
            sweep,
            census,
        } = reader.file()?;

        // The top of the file is read as a variant of a scenario that says nothing.
        let top = Variant {
            name: Spanned::new(0..0, String::new()),
            description,
            rule,
            topology,
            generations,
            seed,
            plugins,
            board,
            measure,
            expect,
            snapshot,
        };
        if let Some(census) = &census {
            check_census_keys(
                census,
                [&top].into_iter().chain(&variant_tables),
                sweep.is_some(),
                &reader,
            )?;
        }
        let mut scenario = Self::blank(path, source.clone(), sweep);
        scenario.apply(top, &reader)?;
        if let Some(CensusTable { soups, root, symmetry }) = census.map(Spanned::into_inner) {
            scenario.spec.census = Some(Choices { soups: Some(soups.get()), root });
            for layer in &mut scenario.spec.layers {
                layer.symmetry = reader.symmetry(symmetry.as_ref())?;
            }
        }

        let mut variants = Vec::new();
        for table in variant_tables {
            check_variant_name(&table.name, &variants, &reader)?;
            let mut variant = scenario.clone();
            variant.variant_name = Some(table.name.get_ref().clone());
            variant.apply(table, &reader)?;
            variants.push(variant);
        }
        scenario.spec.has_variants = !variants.is_empty();
        scenario.variants = variants;
        Ok(scenario)
    }

    /// The scenario itself, then its variants. Each has a snapshot of its own.
    pub fn with_variants(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.variants)
    }

    /// Whether it has a `[sweep]` table.
    pub fn is_sweep(&self) -> bool {
        self.sweep.is_some()
    }

    /// Whether it has a `[census]` table.
    pub fn is_census(&self) -> bool {
        self.spec.census.is_some()
    }

    fn blank(path: &Path, source: Arc<Source>, sweep: Option<SweepTable>) -> Self {
        let mut spec = JobSpec::new(&source.name, BaseFolder::of_file(path), Settings::default());
        spec.is_scenario = true;
        spec.has_sweep = sweep.is_some();
        Self {
            path: path.to_owned(),
            variant_name: None,
            description: String::new(),
            spec,
            shown_steps: Vec::new(),
            sweep: sweep.map(Arc::new),
            source,
            variants: Vec::new(),
        }
    }

    /// Puts the keys of `table` over those that the scenario has.
    fn apply(&mut self, table: Variant, reader: &Reader<'_>) -> Result<()> {
        self.spec.layers.push(reader.settings(&table)?);
        self.spec.file_layers = self.spec.layers.len();
        self.spec.plugins.extend(table.plugins.iter().map(|name| reader.text(name)));
        self.spec.expectations = reader.expectations(table.expect.as_ref())?;

        let last = self.spec.latest(|layer| layer.generations).unwrap_or(Generation::MAX);
        match &table.snapshot {
            Some(snapshot) => self.shown_steps = reader.shown_steps(snapshot, last)?,
            None => self.shown_steps.retain(|&step| step <= last),
        }
        if let Some(measure) = &table.measure {
            self.spec.measure = Some(Arc::new(reader.measure(measure, last)?));
        }
        if let Some(description) = table.description {
            self.description = description;
        }
        Ok(())
    }
}

/// A census has no board, and so no use for the keys that are about one.
fn check_census_keys<'a>(
    census: &Spanned<CensusTable>,
    tables: impl Iterator<Item = &'a Variant>,
    has_sweep: bool,
    reader: &Reader<'_>,
) -> Result<()> {
    for table in tables {
        let keys = [
            ("[sweep]", has_sweep),
            ("[board]", table.board.is_some()),
            ("[measure]", table.measure.is_some()),
            ("[expect]", table.expect.is_some()),
            ("[snapshot]", table.snapshot.is_some()),
            ("seed", table.seed.is_some()),
        ];
        if let Some((key, _)) = keys.iter().find(|(_, is_given)| *is_given) {
            let error = reader.error(census.span(), format!("a census can have no `{key}`"));
            return Err(
                error.with_help("it runs its own soups; put the two in scenarios of their own")
            );
        }
    }
    Ok(())
}

/// The name becomes part of a file's name, and some systems ignore letter case there.
fn check_variant_name(
    name: &Spanned<String>,
    earlier: &[Scenario],
    reader: &Reader<'_>,
) -> Result<()> {
    if !is_plain_name(name.get_ref()) {
        let message = "a variant's name is made of letters, digits, `-` and `_`";
        return Err(reader.error(name.span(), message));
    }
    let mut taken = earlier.iter().filter_map(|variant| variant.variant_name.as_ref());
    if taken.any(|other| other.to_lowercase() == name.get_ref().to_lowercase()) {
        return Err(reader.error(name.span(), "another variant has this name"));
    }
    Ok(())
}
