//! Moving between cell centres: headings, line of sight and waypoints.

mod batch;
mod flow;
mod gather;
mod heading;
mod sight;
mod waypoints;

pub use heading::Heading;
pub use waypoints::Waypoints;
