//! Sweeps: every combination of some rules, parameters, topologies, sizes, densities and seeds, a
//! row to each.

mod axes;
mod axis;
mod axis_name;
mod boards;
mod cases;
mod combination;
mod estimate;
mod failed;
mod fingerprint;
mod layout;
mod parameter_axis;
mod row;
mod rule_range;
mod running;
mod series;
mod series_summary;
mod side_by_side;
mod summary;
mod trial;

pub use axis_name::AxisName;
pub use cases::{OnError, Sweep};
pub use combination::Combination;
pub use estimate::Estimate;
pub use failed::FailedCases;
pub use row::Row;
pub use running::{CsvRows, Series};
pub use series_summary::{MeanSeries, quantities_in_series, summarize_series};
pub use summary::{Averaged, Group, summarize};
