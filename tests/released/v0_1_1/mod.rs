//! What the manual of release 0.1.1 adds.

mod api;
#[cfg(feature = "cli")]
mod command;
