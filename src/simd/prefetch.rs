//! Asking for memory ahead of its use.

/// Starts loading the cache lines of `value`, where the target has an instruction for that.
#[inline(always)]
#[allow(unsafe_code, reason = "the prefetch instructions take raw pointers")]
pub(crate) fn prefetch<T>(value: &T) {
    for offset in (0..size_of::<T>()).step_by(64) {
        let _line = std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset);
        #[cfg(target_arch = "x86_64")]
        #[allow(unused_unsafe, reason = "newer compilers call it safe")]
        // SAFETY: a prefetch cannot fault, and every x86-64 has the instruction.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_line);
        }
        #[cfg(target_arch = "aarch64")]
        // SAFETY: a prefetch cannot fault, and changes no register or memory.
        unsafe {
            std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _line, options(nostack, readonly, preserves_flags));
        }
    }
}
