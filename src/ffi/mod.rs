//! The C ABI. Every export is: guard, convert, call the safe core.
//!
//! The doc comments on exports become the header, in the order of the modules below.
#![allow(non_camel_case_types, reason = "these are the names that C sees")]
#![allow(dead_code, reason = "some constants exist only to reach the header")]
#![allow(clippy::missing_safety_doc, reason = "the header's calling rules cover every export")]

mod c_types;
mod convert;
mod guard;
#[cfg(test)]
mod panics;
mod pointers;

mod status;

mod grid;

mod frame;

mod load;

mod clearance;

mod field;

mod update;

mod query;

mod steer;

mod waypoints;

mod search;

mod probe;

mod json;
