//! Scenario files.

mod expect_reader;
mod expect_table;
mod format;
mod parsed;
mod random_key;
mod reader;
mod save;
pub(crate) mod sweep_table;

pub use parsed::{Scenario, is_scenario_path};
pub use save::{saved_generations, to_toml, variant_to_toml};

/// The JSON Schema of scenario files.
pub fn schema() -> serde_json::Value {
    schemars::schema_for!(format::File).to_value()
}
