//! The `rulelab` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    rulelab_command::main(std::env::args_os(), None).into()
}
