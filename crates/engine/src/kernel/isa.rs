//! Instruction sets, chosen while the program runs.
#![allow(unsafe_code)]

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    /// With the funnel shifts of VBMI2.
    #[cfg(target_arch = "x86_64")]
    Avx512Vbmi2,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

/// An instruction set. Having a value proves that this processor supports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Isa(Level);

impl Isa {
    /// Every set that this processor has, from the slowest.
    pub fn available() -> Vec<Self> {
        [Level::Portable].iter().chain(vector_levels()).copied().map(Self).collect()
    }

    /// The fastest set that this processor has.
    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self(Level::Portable))
    }

    /// The name that users type.
    pub fn name(self) -> &'static str {
        match self.0 {
            Level::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            Level::Avx512Vbmi2 => "avx512-vbmi2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon => "neon",
        }
    }

    /// A circuit with more gates than this is slower than looking each cell up in a table.
    pub(crate) fn gates_in_a_look_up(self) -> usize {
        match self.0 {
            Level::Portable => 150,
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => 300,
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 | Level::Avx512Vbmi2 => 700,
            #[cfg(target_arch = "aarch64")]
            Level::Neon => 300,
        }
    }

    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    pub(super) fn level(self) -> Level {
        self.0
    }

    /// Runs `work` compiled for this set. Only code that is inlined into it gains, so mark the
    /// closure and what it calls `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Level::Portable => work(),
            // All code for aarch64 is compiled with NEON.
            #[cfg(target_arch = "aarch64")]
            Level::Neon => work(),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` made this value after detecting the features.
            Level::Avx2 => unsafe { with_avx2(work) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` made this value after detecting the features.
            Level::Avx512 | Level::Avx512Vbmi2 => unsafe { with_avx512(work) },
        }
    }
}

/// The levels above the portable one that this processor has, from the slowest.
#[cfg(target_arch = "x86_64")]
fn vector_levels() -> &'static [Level] {
    let has_avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
    let has_avx512 = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl");
    if !has_avx2 {
        &[]
    } else if !has_avx512 {
        &[Level::Avx2]
    } else if !is_x86_feature_detected!("avx512vbmi2") {
        &[Level::Avx2, Level::Avx512]
    } else {
        &[Level::Avx2, Level::Avx512, Level::Avx512Vbmi2]
    }
}

#[cfg(target_arch = "aarch64")]
fn vector_levels() -> &'static [Level] {
    // The generated code takes a word's low half to come first in memory.
    if cfg!(all(target_feature = "neon", target_endian = "little")) { &[Level::Neon] } else { &[] }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn vector_levels() -> &'static [Level] {
    &[]
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,popcnt")]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}
