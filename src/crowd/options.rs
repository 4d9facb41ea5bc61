//! What a caller may choose about a crowd.

use super::tuning::Tuning;
use crate::error::fail;
use crate::{Backend, Result};

/// The options of a [`Crowd`](crate::Crowd). Start from the default and chain the setters.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct CrowdOptions {
    pub(super) overlap: f64,
    pub(super) congestion: f64,
    pub(super) backend: Backend,
    pub(super) tuning: Tuning,
}

impl Default for CrowdOptions {
    fn default() -> Self {
        Self { overlap: 0.2, congestion: 1.0, backend: Backend::Auto, tuning: Tuning::DEFAULT }
    }
}

impl CrowdOptions {
    /// Sets how deeply two bodies may overlap, as a share of the sum of their radii: from 0 to 1,
    /// and 0.2 by default. Above that, agents that are not on one field squeeze past each other.
    pub fn overlap(self, overlap: f64) -> Self {
        Self { overlap, ..self }
    }

    /// Scales the weight that a jam adds in [`Crowd::write_congestion`](crate::Crowd::write_congestion):
    /// from 0 to 100, and 1 by default.
    pub fn congestion(self, congestion: f64) -> Self {
        Self { congestion, ..self }
    }

    /// Forces a back end. The agents move the same on all of them.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Checks the options, and picks the back end that will run.
    pub(super) fn resolve(self) -> Result<Self> {
        for (name, value, most) in
            [("overlap", self.overlap, 1.0), ("congestion", self.congestion, 100.0)]
        {
            if !(0.0..=most).contains(&value) {
                fail!(Argument, "{name} is {value:?}; it must be from 0 to {most}");
            }
        }
        Ok(Self { backend: self.backend.resolve()?, ..self })
    }
}
