//! A bounded board's bit planes as the dense engine holds them, to be counted where they lie.

use super::frame::Frame;
use super::geometry::Geometry;
use super::loading::load;
use crate::kernel::{Isa, LANES};
use crate::setup::Setup;
use crate::tally::{Tally, count_ones};
use rulelab_core::{Cells, Point, Result};
use std::borrow::Cow;
use std::ops::Range;

/// The most rows that are counted at once, so that what is noted of them stays in the cache.
const BAND_ROWS: usize = 512;

/// The cells of a bounded board at one generation. A wall reads as state 0.
///
/// Views can be set against one another if their boards have one size, and their rules the same
/// states and neighborhood.
pub struct BitView<'a> {
    pub(super) words: Cow<'a, [u64]>,
    pub(super) frame: Frame,
    pub(super) geometry: Geometry,
    pub(super) isa: Isa,
}

/// Some rows of one column of words.
struct Band {
    column: usize,
    rows: Range<usize>,
    /// The bits that are cells, and that no other band has.
    used: u64,
}

impl BitView<'static> {
    /// For an engine that holds its cells in another way.
    pub(crate) fn of(setup: &Setup, cells: &Cells, (width, height): (u32, u32)) -> Result<Self> {
        let frame = Frame::new(Point::default(), width as usize, height as usize)
            .folded_for(setup.world.rule());
        let rows = frame.height.next_multiple_of(LANES);
        let geometry = Geometry::new(setup.planes(), rows, setup.range());
        frame.check_memory(setup, 3 * 8 * geometry.buffer_length(frame.columns()) as u128)?;
        let words = load(cells, frame, geometry, 0..geometry.planes).to_vec();
        Ok(Self { words: words.into(), frame, geometry, isa: setup.options.isa })
    }
}

impl BitView<'_> {
    /// A copy that outlasts the next step.
    pub fn into_owned(self) -> BitView<'static> {
        BitView { words: self.words.into_owned().into(), ..self }
    }

    /// How many cells have each value that the planes can hold.
    pub fn count_by_state(&self) -> Vec<u64> {
        self.count_values(self.geometry.planes, |bit| (self, bit))
    }

    /// How many cells have each value, where each of `views` gives one bit of it by its lowest.
    pub fn count_jointly(views: &[BitView<'_>]) -> Vec<u64> {
        assert!(views.iter().all(|view| view.is_laid_out_as(&views[0])));
        views[0].count_values(views.len(), |bit| (&views[bit], 0))
    }

    /// In how many cells the two differ.
    pub fn count_differences(&self, other: &BitView<'_>) -> u64 {
        assert!(self.is_laid_out_as(other));
        self.isa.vectorize(
            #[inline(always)]
            || {
                let mut count = 0;
                let mut room = Vec::new();
                for band in self.bands() {
                    count += self.differences_in(&band, other, &mut room);
                }
                count
            },
        )
    }

    pub(super) fn is_laid_out_as(&self, other: &BitView<'_>) -> bool {
        self.frame == other.frame && self.geometry == other.geometry
    }

    #[inline(always)]
    fn differences_in(&self, band: &Band, other: &BitView<'_>, room: &mut Vec<u64>) -> u64 {
        room.clear();
        room.resize(band.rows.len(), 0);
        for plane in 0..self.geometry.planes {
            let pairs = self.words_of(band, plane).iter().zip(other.words_of(band, plane));
            for (differing, (own, other)) in room.iter_mut().zip(pairs) {
                *differing |= own ^ other;
            }
        }
        count_ones(room.iter().map(|word| word & band.used))
    }

    /// `source` gives the view and the plane that hold each of the values' `bits`.
    fn count_values<'v>(
        &self,
        bits: usize,
        source: impl Fn(usize) -> (&'v BitView<'v>, usize),
    ) -> Vec<u64> {
        let mut counts = vec![0; 1 << bits];
        let mut tally = Tally::default();
        self.isa.vectorize(
            #[inline(always)]
            || {
                for band in self.bands() {
                    let words = |bit| {
                        let (view, plane) = source(bit);
                        view.words_of(&band, plane)
                    };
                    let add = |value, count| counts[value as usize] += count;
                    tally.count(bits, words, band.used, add);
                }
            },
        );
        counts
    }

    #[inline(always)]
    fn words_of(&self, band: &Band, plane: usize) -> &[u64] {
        let start = self.geometry.index(band.column as isize, plane, band.rows.start as isize);
        &self.words[start..][..band.rows.len()]
    }

    /// Every cell once.
    #[inline(always)]
    fn bands(&self) -> impl Iterator<Item = Band> {
        let frame = self.frame;
        (0..frame.columns()).flat_map(move |column| {
            frame.distinct_cells(column).into_iter().flat_map(move |(rows, used)| {
                let end = rows.end;
                let band = move |top| Band { column, rows: top..end.min(top + BAND_ROWS), used };
                rows.step_by(BAND_ROWS).map(band)
            })
        })
    }
}
