//! The neighborhoods that a rule's author can ask for by name.

use rulelab_plugin::Offset;

/// The offsets that `name` stands for, in any letter case and with any dashes or spaces.
pub fn neighborhood_called(name: &str) -> Option<Vec<Offset>> {
    match name.to_lowercase().replace(['-', '_', ' '], "").as_str() {
        "moore" => Some(Offset::MOORE.into()),
        "vonneumann" => Some(Offset::VON_NEUMANN.into()),
        "hexagonal" | "hex" => Some(Offset::HEXAGONAL.into()),
        _ => None,
    }
}
