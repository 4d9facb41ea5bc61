//! The C ABI. Every export is: guard, convert, call the safe core.
//!
//! The doc comments on exports become the header, where each module is a topic of
//! `build/topics.rs`.
#![allow(non_camel_case_types, reason = "these are the names that C sees")]
#![allow(dead_code, reason = "some constants exist only to reach the header")]
#![allow(clippy::missing_safety_doc, reason = "the header's calling rules cover every export")]

mod c_types;
mod convert;
mod guard;
#[cfg(test)]
mod panics;
mod pointers;

mod clearance;
mod crowd;
mod dispatch;
mod field;
mod fleet;
mod frame;
mod grid;
mod json;
mod load;
mod obstacles;
mod order;
mod passages;
mod polyline;
mod probe;
mod query;
mod search;
mod sim;
mod sim_queries;
mod status;
mod steer;
mod terrain;
mod update;
mod view;
mod waypoints;
mod workers;
