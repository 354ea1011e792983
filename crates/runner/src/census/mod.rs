//! The files of a census. `FILE.census.json` holds the counts so far, and `FILE` gets them as CSV
//! when they are whole. Shards, batches and the lock are those of a sweep.

mod record;
mod sheet;
mod writer;

pub use record::merge;
pub use sheet::write_sheet;
pub use writer::CensusWriter;
