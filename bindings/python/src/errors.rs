//! The library's errors and notes, as Python's exceptions and warnings.

use moonnavkit::{Error, ErrorKind, Result};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyOverflowError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::turns::Call;

pub fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        ErrorKind::Memory => PyMemoryError::new_err(message),
        ErrorKind::Overflow => PyOverflowError::new_err(message),
        ErrorKind::Io => PyOSError::new_err(message),
        ErrorKind::Pending | ErrorKind::Internal => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// Lets other Python threads run during `work`. Locks are taken only in here, so a thread that
/// holds one never waits for the interpreter.
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    let _call = Call::begin(py);
    py.detach(work).map_err(exception)
}

pub fn warn(category: &Bound<'_, PyType>, message: &str) -> PyResult<()> {
    category.py().import("warnings")?.call_method1("warn", (message, category)).map(drop)
}

/// Unlike `collect`, this does not end the process when memory runs out.
pub fn gather<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let (items, mut all) = (items.into_iter(), Vec::new());
    all.try_reserve(items.size_hint().0)?;
    for item in items {
        all.try_reserve(1)?;
        all.push(item);
    }
    Ok(all)
}
