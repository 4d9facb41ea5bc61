//! The back ends, and the choice between them.

mod band;
mod floats;
mod lanes;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod pair;
mod prefetch;
mod records;
mod row;
mod shuffle;

use std::fmt;

use fearless_simd::{Level, Simd};

pub(crate) use band::{Band, Folded, Isa, PAIRS, for_bands, for_halves, line_in};
pub(crate) use floats::Bounds;
pub(crate) use lanes::Lanes;
pub(crate) use prefetch::prefetch;
pub(crate) use records::{MOST_LANES, Record, members_of, records_of};
pub(crate) use row::{Narrow, Row, Wide};

use crate::Result;
use crate::error::fail;

/// The code that solves a field. Every back end gives the same field, bit for bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// The fastest that this CPU has.
    #[default]
    Auto,
    /// A plain Dijkstra search, against which the others are tested. It may allocate, repairs by
    /// rebuilding, and finishes in one step.
    Reference,
    /// The tile sweep, on instructions that every CPU of the target has: SSE2 on x86-64, NEON on
    /// 64-bit ARM, and simd128 in a WebAssembly build that enables it.
    Portable,
    /// The tile sweep on AVX2 (x86-64-v3).
    Avx2,
    /// The tile sweep on AVX-512, as in Ice Lake, Zen 4 and later.
    Avx512,
    /// The tile sweep on 64-bit ARM's NEON.
    Neon,
    /// The tile sweep on WebAssembly's simd128, if the build enables it.
    Wasm,
}

/// Work that is written once and compiled for each back end.
pub(crate) trait Job {
    type Output;
    fn run<S: Isa>(self, simd: S) -> Self::Output;
}

impl Backend {
    /// Those that can run here, fastest first. [`Backend::Auto`] is not listed.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Avx512, Self::Avx2, Self::Neon, Self::Wasm, Self::Portable, Self::Reference]
            .into_iter()
            .filter(|backend| backend.is_available())
    }

    fn is_available(self) -> bool {
        struct Nothing;
        impl Job for Nothing {
            type Output = ();
            fn run<S: Simd>(self, _: S) {}
        }
        matches!(self, Self::Auto | Self::Reference | Self::Portable)
            || self.run_if_vector(Nothing).is_ok()
    }

    pub(crate) fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    pub(crate) fn resolve(self) -> Result<Self> {
        match self {
            Self::Auto => Ok(Self::fastest()),
            _ if self.is_available() => Ok(self),
            _ => fail!(Unsupported, "backend {self} cannot run on this CPU"),
        }
    }

    /// Runs `job` on this back end's instructions, or failing that on the portable ones.
    #[inline]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        self.run_if_vector(job).unwrap_or_else(|job| {
            // SSE2 is part of x86-64, and beats what the compiler makes of plain arrays.
            #[cfg(target_arch = "x86_64")]
            let simd = Level::baseline().as_sse2().expect("x86-64 has SSE2");
            // So is NEON of 64-bit ARM, where plain arrays would also take minutes to compile.
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            let simd = Level::baseline().as_neon().expect("the target has NEON");
            // A module that has simd128 does not load without it, so a second copy would never be needed.
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            let simd = Level::baseline().as_wasm_simd128().expect("the target has simd128");
            #[cfg(not(any(
                target_arch = "x86_64",
                all(target_arch = "wasm32", target_feature = "simd128"),
                all(target_arch = "aarch64", target_feature = "neon")
            )))]
            let simd = fearless_simd::Fallback::new();
            job.run(simd)
        })
    }

    #[inline]
    fn run_if_vector<J: Job>(self, job: J) -> std::result::Result<J::Output, J> {
        #[allow(unused_macros, reason = "some targets have no vector back end")]
        macro_rules! attempt {
            ($backend:ident, $token:ident) => {
                if let (Self::$backend, Some(simd)) = (self, Level::new().$token()) {
                    return Ok(job.run(simd));
                }
            };
        }
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        {
            attempt!(Avx512, as_avx512);
            attempt!(Avx2, as_avx2);
        }
        #[cfg(target_arch = "aarch64")]
        attempt!(Neon, as_neon);
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        attempt!(Wasm, as_wasm_simd128);
        Err(job)
    }

    pub(crate) fn name(self) -> &'static std::ffi::CStr {
        match self {
            Self::Auto => c"auto",
            Self::Reference => c"reference",
            Self::Portable => c"portable",
            Self::Avx2 => c"avx2",
            Self::Avx512 => c"avx512",
            Self::Neon => c"neon",
            Self::Wasm => c"wasm",
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name().to_str().unwrap_or_default())
    }
}

/// Compiles a block with the instructions of `simd`. Vector code must be inlined into one of these.
macro_rules! vectorized {
    ($simd:expr, $body:block) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use vectorized;

/// A loop over a few values, written out so that each is a constant.
macro_rules! unrolled {
    ($name:ident in [$($value:expr),+], $body:block) => {{
        $({
            let $name: usize = $value;
            $body
        })+
    }};
}
pub(crate) use unrolled;
