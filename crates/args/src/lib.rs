//! The flags that rulelab's programs and commands share, so that they mean the same everywhere.

mod input;
mod messages;
mod numbers;
mod open;
mod remedies;
mod signals;
mod workbench;

pub use input::{InputArgs, parse_symmetry};
pub use messages::{print_error, print_failure, print_script_line, print_warning, print_warnings};
pub use numbers::{parse_density, parse_generations};
pub use open::OpenArgs;
pub use remedies::with_flags;
pub use signals::exit_on_signals;
pub use workbench::{WorkbenchArgs, isa};
