//! The files that runs and comparisons write: boards, scenarios, statistics and pictures.

mod comparison;
mod frames;
mod gif;
pub(crate) mod pictures;
mod recording;
mod run;
mod run_files;
mod save;
mod spacetime;
mod statistics;
mod target;
pub(crate) mod traces;
pub(crate) mod wording;

pub use comparison::{ComparisonPictures, Followed, follow};
pub use frames::area_of_frames;
pub use gif::Gif;
pub use pictures::with_margin;
pub use run::{FinishedRun, TimedSummary, run};
pub use run_files::RunFiles;
pub use save::{Savable, SaveFormat, lost_rule, save};
pub use target::{Target, TargetFormat};
