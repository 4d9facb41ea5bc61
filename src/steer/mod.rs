//! Moving between cell centres: line of sight and waypoints.

mod sight;
mod waypoints;

pub use waypoints::Waypoints;
