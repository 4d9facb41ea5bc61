//! A panic on request, deep in the solver, for the tests of what one leaves behind.

use std::cell::Cell;

thread_local! {
    /// The visits to tiles that this thread may still make.
    pub(crate) static VISITS_LEFT: Cell<u64> = const { Cell::new(u64::MAX) };
}

pub(crate) fn strike_when_due() {
    // Striking wraps the count round, which disarms it.
    let left = VISITS_LEFT.replace(VISITS_LEFT.get().wrapping_sub(1));
    assert!(left > 0, "a planted fault");
}
