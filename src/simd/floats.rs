//! Bounds on floats, in one instruction on every back end.

use fearless_simd::prelude::*;

/// For vectors that hold no NaN. Which of two zeros they give differs between instruction sets.
pub(crate) trait Bounds<S: Simd>: SimdFloat<S, Element = f32> {
    #[inline(always)]
    fn at_most(self, most: impl SimdInto<Self, S>) -> Self {
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        return wasm::combine(self, most, std::arch::wasm32::f32x4_pmin);
        #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
        self.min(most)
    }

    #[inline(always)]
    fn at_least(self, least: impl SimdInto<Self, S>) -> Self {
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        return wasm::combine(self, least, std::arch::wasm32::f32x4_pmax);
        #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
        self.max(least)
    }
}

impl<S: Simd, V: SimdFloat<S, Element = f32>> Bounds<S> for V {}

/// WebAssembly's own `min` and `max` mind NaN and -0, which takes eight instructions on x86.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm {
    use std::arch::wasm32::v128;

    use fearless_simd::f32x4;
    use fearless_simd::prelude::*;

    #[inline(always)]
    pub(super) fn combine<S: Simd, V: SimdFloat<S, Element = f32>>(
        values: V,
        bound: impl SimdInto<V, S>,
        operation: fn(v128, v128) -> v128,
    ) -> V {
        let simd = values.token();
        let [bound, values] = [bound.simd_into(simd), values]
            .map(|vector| f32x4::from_slice(simd, vector.as_slice()).into());
        let result: f32x4<S> = operation(bound, values).simd_into(simd);
        V::from_slice(simd, result.as_slice())
    }
}
