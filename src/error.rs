//! The one error type.

use std::borrow::Cow;
use std::collections::TryReserveError;
use std::fmt::{self, Write};

/// The result of any call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument is out of range, or options conflict.
    Argument,
    /// The caller's buffer is too small.
    Buffer,
    /// The input is larger than a documented limit.
    Limit,
    /// An allocation failed.
    Memory,
    /// A reachable cell would cost more than [`MAX_COST`](crate::MAX_COST).
    Overflow,
    /// This CPU or this build lacks what was asked for.
    Unsupported,
    /// A file could not be read.
    Io,
    /// A file's contents are broken or ambiguous.
    Format,
    /// The field has unfinished work; step or repair it first.
    Pending,
    /// A panic interrupted the library. Please report it.
    Internal,
}

/// A failure, with a message that names the argument, file or line at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: Cow<'static, str>,
}

impl Error {
    pub(crate) const MEMORY: Self = Self::fixed(ErrorKind::Memory, "out of memory");
    pub(crate) const OVERFLOW: Self = Self::fixed(
        ErrorKind::Overflow,
        "a reachable cell costs more than 2000000000; lower the weights or set cost_limit",
    );

    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn message(&self) -> &str {
        &self.message
    }

    pub(crate) const fn fixed(kind: ErrorKind, message: &'static str) -> Self {
        Self { kind, message: Cow::Borrowed(message) }
    }

    /// Unlike `format!`, this cannot abort the host when memory has run out.
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: fmt::Arguments<'_>) -> Self {
        struct Fallible(String);
        impl Write for Fallible {
            fn write_str(&mut self, piece: &str) -> fmt::Result {
                self.0.try_reserve(piece.len()).map_err(|_| fmt::Error)?;
                self.0.write_str(piece)
            }
        }
        let mut text = Fallible(String::new());
        match text.write_fmt(message) {
            Ok(()) => Self { kind, message: Cow::Owned(text.0) },
            Err(_) => Self::fixed(kind, "no memory was left to describe this error"),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::MEMORY
    }
}

/// Returns an error of the given kind, with a formatted message.
macro_rules! fail {
    ($kind:ident, $($message:tt)+) => {
        return Err($crate::Error::new($crate::ErrorKind::$kind, format_args!($($message)+)))
    };
}
pub(crate) use fail;
