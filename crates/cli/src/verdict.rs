//! Exit statuses.

/// How a command came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Done = 0,
    /// A snapshot or an expectation differs.
    Differs = 1,
    /// Bad input, or another failure.
    Failed = 2,
}
