//! A sweep's files: rows go to `FILE.part`, which becomes `FILE` when it is whole, and
//! `FILE.sweep.json` says which sweep they belong to.

mod batches;
mod figures;
mod manifest;
mod merge;
mod part_file;
mod shard;
mod table_file;
mod writer;

pub(crate) use manifest::{files_digest, manifest_path};
pub(crate) use part_file::PartFile;
pub(crate) use shard::require_each_once;
pub(crate) use table_file::discard;

pub use batches::Batches;
pub use figures::{Choices, Figures, groups, write_sheet};
pub use manifest::{Manifest, Mishaps};
pub use merge::Merge;
pub use shard::Shard;
pub use table_file::Resume;
pub use writer::{SweepWriter, Tables};
