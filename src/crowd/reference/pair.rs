//! How one body lies to another, and what limits its move.

use crate::crowd::block::Block;
use crate::crowd::body::{Body, NO_FIELD};
use crate::crowd::place::CELL;
use crate::crowd::setting::Setting;
use crate::crowd::vector::Vector;
use crate::crowd::view::View;
use crate::crowd::walls::{Limit, MAX_FACES, Walls, limits};

/// The other body sees exactly the same, reversed.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub own: &'a Body,
    pub other: &'a Body,
    /// Towards the other.
    pub normal: Vector,
    pub distance: f32,
    pub radii: f32,
    pub are_mates: bool,
}

impl<'a> Pair<'a> {
    pub fn new(bodies: &'a [Body], index: usize, other_index: usize) -> Self {
        let (own, other) = (&bodies[index], &bodies[other_index]);
        let mut offset =
            [0, 1].map(|axis| other.place()[axis].wrapping_sub(own.place()[axis]) as i32);
        let coincide = offset == [0; 2];
        if coincide {
            // Two on one point part along a line that their indices decide.
            let apart = other_index as i32 - index as i32;
            let hash = apart.abs().wrapping_mul(0x3C6E_F35F);
            offset = [(hash >> 29) | 1, hash << 3 >> 29].map(|part| part * apart.signum());
        }
        let offset = Vector::new(offset[0] as f32, offset[1] as f32);
        Self {
            own,
            other,
            normal: offset * (1.0 / offset.length()),
            distance: if coincide { 0.0 } else { offset.length() * (1.0 / CELL) },
            radii: own.radius() + other.radius(),
            are_mates: own.field() == other.field() && own.field() != NO_FIELD,
        }
    }

    pub fn reversed(self) -> Self {
        Self { own: self.other, other: self.own, normal: -self.normal, ..self }
    }

    pub fn are_enemies(&self, setting: &Setting) -> bool {
        self.own.is_enemy_of(self.other, setting.team_bits())
    }

    /// The distance at which they start to push. With a deep `overlap`, strangers squeeze past.
    pub fn touching(&self, setting: &Setting) -> f32 {
        if self.are_mates { self.radii } else { self.radii * setting.strangers }
    }

    /// Whether the body yields to the other. On one field that is a total order, so doors do not lock.
    pub fn follows(&self, setting: &Setting) -> bool {
        let (own, other, tuning) = (self.own, self.other, &setting.tuning);
        let is_behind = own.heading().dot(other.heading()) > tuning.head_on
            && self.normal.dot(own.heading() + other.heading()) > 0.0
            && other.mass() > own.mass() * tuning.negligible_mass;
        !other.is_idle() && if self.are_mates { other.rank() < own.rank() } else { is_behind }
    }
}

/// The walls and barriers within a body's reach.
pub(super) struct NearWalls([Limit; MAX_FACES], usize);

impl NearWalls {
    pub fn new(view: &View, block: &Block, slot: usize) -> Self {
        let (limits, count) =
            if block.strides[slot] > 0.0 { limits(view, block, slot) } else { Default::default() };
        Self(limits, count)
    }

    /// Contact must use the same limits, though planning has since changed what they came from.
    pub fn keep(&self, walls: &mut Walls, slot: usize) {
        let faces = self.0.map(|Limit { normal, room }| [normal.x, normal.y, room]);
        walls.faces.as_chunks_mut().0[slot * MAX_FACES..][..MAX_FACES].copy_from_slice(&faces);
        walls.used[slot] = self.1 as u8;
    }

    pub fn kept(walls: &Walls, slot: usize) -> Self {
        let limit = |face: usize| {
            let [x, y, room] = walls.faces.as_chunks().0[slot * MAX_FACES + face];
            Limit { normal: Vector::new(x, y), room }
        };
        Self(std::array::from_fn(limit), walls.used[slot].into())
    }

    pub fn limits(&self) -> &[Limit] {
        &self.0[..self.1]
    }

    /// A move that slides along them, and takes a body that overlaps them back out.
    pub fn deflect(&self, moved: Vector) -> Vector {
        self.limits().iter().fold(moved, |moved, wall| moved.held_to(wall.normal, wall.room))
    }
}
