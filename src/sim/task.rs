//! A command as one unit keeps it.

use super::Unit;
use super::slab::NONE;
use crate::Rect;
use crate::crowd::Vector;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Task {
    #[default]
    Stop,
    Hold,
    Drive(Vector),
    Move(Journey),
    Chase(Hunt),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Journey {
    /// The cell of the point, if there is one.
    pub area: Rect,
    pub point: Option<Vector>,
    pub range: f32,
    /// How near is near enough if no body could stand on its place.
    pub tolerance: f32,
    /// The radius of the disc that its group would fill, or 0 if it was sent alone.
    pub spread: f32,
    /// Where it stood in its group.
    pub offset: Vector,
    /// The formation that it is in, or `NONE`.
    pub formation: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Hunt {
    pub quarry: Unit,
    pub range: f32,
}

impl Task {
    pub fn formation(&self) -> u32 {
        match self {
            Self::Move(journey) => journey.formation,
            _ => NONE,
        }
    }

    /// The others give way to a queued task at once.
    pub fn has_an_end(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Chase(_))
    }

    /// Whether a unit goes on to this from a move without stopping.
    pub fn is_onward(&self) -> bool {
        !matches!(self, Self::Stop | Self::Hold)
    }

    /// Whether both come of the same command, though the group may have moved between them.
    pub fn repeats(&self, other: &Self) -> bool {
        let gist = |it: &Journey| (it.area, it.point, it.range, it.spread, it.formation == NONE);
        match (self, other) {
            (Self::Move(one), Self::Move(other)) => gist(one) == gist(other),
            _ => self == other,
        }
    }
}
