//! Who waits for whom, beyond the locks of `cells.rs`.
//!
//! A child process has only the thread that forked it, so a lock that another thread held would
//! never be released there. A fork therefore waits for calls to end, and new calls wait for it.

use std::cell::Cell;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

// These are not locks, which a fork could itself catch held.
static THREADS_IN_CALLS: AtomicUsize = AtomicUsize::new(0);
static IS_FORKING: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// How many of this thread's calls and forks are inside each other.
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

/// While this lives, no other thread forks.
pub struct Call(PhantomData<*const ()>);

impl Call {
    pub fn begin(py: Python<'_>) -> Self {
        if DEPTH.replace(DEPTH.get() + 1) == 0 {
            THREADS_IN_CALLS.fetch_add(1, SeqCst);
            while IS_FORKING.load(SeqCst) {
                THREADS_IN_CALLS.fetch_sub(1, SeqCst);
                pause(py);
                THREADS_IN_CALLS.fetch_add(1, SeqCst);
            }
        }
        Self(PhantomData)
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        if DEPTH.replace(DEPTH.get() - 1) == 1 {
            THREADS_IN_CALLS.fetch_sub(1, SeqCst);
        }
    }
}

fn pause(py: Python<'_>) {
    py.detach(|| std::thread::sleep(Duration::from_micros(200)));
}

#[pyfunction]
fn before_fork(py: Python<'_>) {
    while IS_FORKING.swap(true, SeqCst) {
        pause(py);
    }
    // Other hooks may call the library on this thread, which must not wait for itself.
    let own_calls = usize::from(DEPTH.replace(DEPTH.get() + 1) > 0);
    while THREADS_IN_CALLS.load(SeqCst) > own_calls {
        pause(py);
    }
}

#[pyfunction]
fn after_fork() {
    DEPTH.set(DEPTH.get().saturating_sub(1));
    IS_FORKING.store(false, SeqCst);
}

pub fn watch_for_forks(py: Python<'_>) -> PyResult<()> {
    // Windows cannot fork.
    let Some(register) = py.import("os")?.getattr_opt("register_at_fork")? else { return Ok(()) };
    let (before, after) = (wrap_pyfunction!(before_fork, py)?, wrap_pyfunction!(after_fork, py)?);
    let hooks = [("before", &before), ("after_in_parent", &after), ("after_in_child", &after)];
    register.call((), Some(&hooks.into_py_dict(py)?)).map(drop)
}

/// Lets one thread at a time read Python objects, work, and write them back.
///
/// It is Python's own lock, since its holder needs the interpreter and may meet a signal handler.
pub struct Turn(Py<PyAny>);

impl Turn {
    pub fn new(py: Python<'_>) -> PyResult<Self> {
        Ok(Self(py.import("threading")?.call_method0("RLock")?.unbind()))
    }

    pub fn take<T>(&self, py: Python<'_>, work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
        let _call = Call::begin(py);
        self.0.call_method0(py, "acquire")?;
        let outcome = work();
        self.0.call_method0(py, "release")?;
        outcome
    }
}
