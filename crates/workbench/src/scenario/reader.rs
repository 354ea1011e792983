//! From a scenario's tables to settings, with an error at the place of whatever makes no sense.

use super::format::{BoardKey, BoardTable, File, MeasureTable, PlaceTable, SnapshotTable, Variant};
use super::random_key::RandomKey;
use crate::spec::{BoardSource, Measure, Patch, Placement, Samples, Settings, Share, SoupSymmetry};
use rulelab_core::{Bounds, Error, Generation, Point, Result, Source, UserText, read_toml};
use serde::Deserialize;
use std::ops::Range;
use std::sync::Arc;
use toml::Spanned;

const FORMAT: u64 = 1;
/// The keys that belong above every table.
pub(super) const TOP_KEYS: [&str; 6] =
    ["description", "rule", "topology", "generations", "seed", "plugins"];

/// The keys of one table that can each give the cells.
#[derive(Default)]
pub(super) struct SourceKeys<'a> {
    pub file: Option<&'a Spanned<String>>,
    pub pattern: Option<&'a Spanned<String>>,
    pub cells: Option<&'a Spanned<String>>,
    pub rle: Option<&'a Spanned<String>>,
    pub soup: Option<&'a Spanned<String>>,
    pub random: Option<&'a Spanned<RandomKey>>,
}

pub(super) struct Reader<'a> {
    source: &'a Arc<Source>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Arc<Source>) -> Self {
        Self { source }
    }

    pub fn error(&self, span: Range<usize>, message: impl Into<String>) -> Error {
        Error::new(message).at(&self.source.text, span).in_file(&self.source.name)
    }

    pub fn text(&self, value: &Spanned<String>) -> UserText {
        UserText::at(value.get_ref(), self.source, value.span())
    }

    /// Something to point at, for a value that is not text.
    pub fn place_of<T>(&self, value: &Spanned<T>) -> UserText {
        UserText::at("", self.source, value.span())
    }

    pub fn file(&self) -> Result<File> {
        match read_toml::<File>(self.source) {
            Ok(file) if file.format.is_none_or(|format| format == FORMAT) => Ok(file),
            other => {
                // A newer format may have keys that this one lacks, so its number comes first.
                self.check_format()?;
                other.map_err(explain_misplaced_key)
            }
        }
    }

    fn check_format(&self) -> Result<()> {
        #[derive(Deserialize)]
        struct Version {
            format: Option<Spanned<u64>>,
        }

        let Some(format) = read_toml::<Version>(self.source)?.format else { return Ok(()) };
        let number = *format.get_ref();
        if number == FORMAT {
            return Ok(());
        }
        let message =
            format!("the scenario has format {number}, and this rulelab reads format {FORMAT}");
        Err(self.error(format.span(), message).with_help("a newer format needs a newer rulelab"))
    }

    pub fn settings(&self, table: &Variant) -> Result<Settings> {
        let board = match &table.board {
            Some(board) => self.board(board)?,
            None => Settings::default(),
        };
        Ok(Settings {
            rule: table.rule.as_ref().map(|rule| self.text(rule)),
            topology: table.topology.as_ref().map(|topology| self.text(topology)),
            generations: table.generations.map(Generation::from),
            seed: table.seed,
            ..board
        })
    }

    fn board(&self, board: &Spanned<BoardKey>) -> Result<Settings> {
        match board.get_ref() {
            BoardKey::File(path) => {
                let path = UserText::at(path, self.source, board.span());
                Ok(Settings { source: Some(BoardSource::File(path)), ..Settings::default() })
            }
            BoardKey::Table(table) => self.board_table(table),
        }
    }

    fn board_table(&self, table: &BoardTable) -> Result<Settings> {
        let source = self.only_source(&SourceKeys {
            file: table.file.as_ref(),
            pattern: table.pattern.as_ref(),
            cells: table.cells.as_ref(),
            rle: table.rle.as_ref(),
            soup: table.soup.as_ref(),
            random: table.random.as_ref(),
        })?;
        let symmetry = self.symmetry(table.symmetry.as_ref())?;
        let placements = match &table.place {
            Some(tables) => {
                Some(tables.iter().map(|one| self.placement(one)).collect::<Result<_>>()?)
            }
            None => None,
        };
        Ok(Settings {
            source,
            symmetry,
            placements,
            cleared: table.clear.as_deref().map(|list| self.patches(list)).transpose()?,
            flipped: table.flip.as_deref().map(|list| self.patches(list)).transpose()?,
            width: table.width.map(u32::from),
            height: table.height.map(u32::from),
            wall: table.wall,
            ..Settings::default()
        })
    }

    pub fn symmetry(&self, name: Option<&Spanned<String>>) -> Result<Option<SoupSymmetry>> {
        let Some(name) = name else { return Ok(None) };
        name.get_ref().parse().map(Some).map_err(|error| self.text(name).blame(error))
    }

    /// The one source that is given, if any.
    pub fn only_source(&self, keys: &SourceKeys<'_>) -> Result<Option<BoardSource>> {
        let mut given = Vec::new();
        if let Some(file) = keys.file {
            given.push((BoardSource::File(self.text(file)), file.span()));
        }
        if let Some(pattern) = keys.pattern {
            given.push((BoardSource::Pattern(self.text(pattern)), pattern.span()));
        }
        if let Some(cells) = keys.cells {
            given.push((BoardSource::Cells(self.text(cells)), cells.span()));
        }
        if let Some(rle) = keys.rle {
            given.push((BoardSource::Rle(self.text(rle)), rle.span()));
        }
        if let Some(soup) = keys.soup {
            given.push((BoardSource::Soup(self.text(soup)), soup.span()));
        }
        if let Some(random) = keys.random {
            given.push((self.soup(random)?, random.span()));
        }

        if let [(_, first), (_, second), ..] = given.as_slice() {
            let later = if first.start > second.start { first } else { second };
            let help = "give one of `file`, `pattern`, `random`, `soup`, `cells` and `rle`; \
                        `[[board.place]]` adds more patterns";
            let error = self.error(later.clone(), "the cells are given a second time here");
            return Err(error.with_help(help));
        }
        Ok(given.pop().map(|(source, _)| source))
    }

    fn soup(&self, written: &Spanned<RandomKey>) -> Result<BoardSource> {
        let checked = |density: f64, span: Range<usize>| match density {
            0.0..=1.0 => Ok(density),
            _ => Err(self.error(span, "a density is from 0 to 1")),
        };
        let table = match written.get_ref() {
            RandomKey::Density(density) => {
                return checked(*density, written.span()).map(BoardSource::Random);
            }
            RandomKey::ByState(table) => table,
        };
        let mut shares = Vec::new();
        for (state, density) in table {
            let probability = checked(*density.get_ref(), density.span())?;
            shares.push(Share { state: self.text(state), probability });
        }
        let source = BoardSource::Mixture(shares);
        match source.density() {
            Some(total) if total > 1.0 => {
                Err(self.error(written.span(), format!("these add up to {total}, which is over 1")))
            }
            _ => Ok(source),
        }
    }

    fn patches(&self, list: &[Spanned<Vec<i64>>]) -> Result<Vec<Patch>> {
        const LONGEST: i64 = u32::MAX as i64;
        let patch = |numbers: &Spanned<Vec<i64>>| {
            let area = match numbers.get_ref()[..] {
                [x, y] => Bounds::new(x, y, 1, 1),
                [x, y, width @ 1..=LONGEST, height @ 1..=LONGEST] => {
                    Bounds::new(x, y, width, height)
                }
                _ => {
                    return Err(
                        self.error(numbers.span(), "expected [x, y] or [x, y, width, height]")
                    );
                }
            };
            Ok(Patch { area, written: self.place_of(numbers) })
        };
        list.iter().map(patch).collect()
    }

    fn placement(&self, written: &Spanned<PlaceTable>) -> Result<Placement> {
        let table = written.get_ref();
        let source = self.only_source(&SourceKeys {
            file: table.file.as_ref(),
            pattern: table.pattern.as_ref(),
            cells: table.cells.as_ref(),
            rle: table.rle.as_ref(),
            ..SourceKeys::default()
        })?;
        let quarter_turns = match &table.rotate {
            Some(degrees) => self.quarter_turns(degrees)?,
            None => 0,
        };
        let Some(source) = source else {
            let message = "a placement needs one of `pattern`, `file`, `cells` and `rle`";
            return Err(self.error(written.span(), message));
        };

        let mut placement = Placement {
            source,
            at: None,
            flip: table.flip,
            quarter_turns,
            state: table.state.map(u8::from),
            written: self.place_of(written),
        };
        if let Some(at) = &table.at {
            let (x, y) = self.pair(at)?;
            placement.at = Some(Point::new(x, y));
            placement.written = self.place_of(at);
        }
        Ok(placement)
    }

    fn quarter_turns(&self, degrees: &Spanned<i64>) -> Result<u8> {
        if degrees.get_ref() % 90 != 0 {
            return Err(self.error(degrees.span(), "`rotate` is in degrees: 90, 180 or 270"));
        }
        Ok((degrees.get_ref() / 90).rem_euclid(4) as u8)
    }

    pub fn pair(&self, numbers: &Spanned<Vec<i64>>) -> Result<(i64, i64)> {
        match numbers.get_ref()[..] {
            [x, y] => Ok((x, y)),
            _ => Err(self.error(numbers.span(), "expected two numbers, as in [3, 4]")),
        }
    }

    /// The steps that a snapshot shows, in a scenario that runs to the step `last`.
    pub fn shown_steps(&self, table: &SnapshotTable, last: Generation) -> Result<Vec<Generation>> {
        table.at.iter().map(|written| self.step(written, last)).collect()
    }

    fn step(&self, written: &Spanned<u64>, last: Generation) -> Result<Generation> {
        let step = Generation::from(*written.get_ref());
        if step > last {
            let message = format!("the scenario runs only {last} generations");
            return Err(self.error(written.span(), message));
        }
        Ok(step)
    }

    /// What is measured, in a scenario that runs to the step `last`.
    pub fn measure(&self, table: &MeasureTable, last: Generation) -> Result<Measure> {
        let names = table.quantities.get_ref();
        if names.is_empty() {
            let message = "name at least one quantity, as in [\"density\"]";
            return Err(self.error(table.quantities.span(), message));
        }
        for (index, name) in names.iter().enumerate() {
            if names[..index].contains(name) {
                return Err(self.error(name.span(), "this quantity is named twice"));
            }
        }
        let from = table.from.as_ref().map_or(Ok(0), |from| self.step(from, last))?;
        Ok(Measure {
            samples: Samples { from, every: table.every.map_or(1, |every| every.get().into()) },
            quantities: names.iter().map(|name| self.text(name)).collect(),
            script: table.script.as_ref().map(|path| self.text(path)),
        })
    }
}

/// In TOML a key below a table's heading belongs to that table, which surprises many.
pub(super) fn explain_misplaced_key(error: Error) -> Error {
    let written = error.place().map(|place| &place.excerpt[place.span.clone()]);
    let key = TOP_KEYS.into_iter().find(|&key| written == Some(key));
    match key {
        Some(key) if error.kind() == rulelab_core::ErrorKind::UnknownName => {
            error.with_label(format!("move `{key}` above the first `[table]`"))
        }
        _ => error,
    }
}
