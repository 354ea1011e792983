//! The back ends that generate machine code: AVX2, AVX-512 and NEON.

#[cfg(target_arch = "aarch64")]
mod arm;
mod function;
mod machine;
mod registers;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(target_arch = "aarch64")]
use arm as host;
#[cfg(target_arch = "x86_64")]
use x86 as host;

pub(super) use function::Function;
