//! The walls and barriers near one body, as half-planes that it must stay behind.

use super::block::{BLOCK, Block, around, flag};
use super::body::Body;
use super::place::{CELL, cell_of, fraction_of};
use super::setting::LONGEST_STRIDE;
use super::vector::Vector;
use super::view::View;
use crate::movement::{Code, FLANKS, OFFSETS, is_diagonal};
use crate::{AgentState, BLOCKED, Grid, Point};

/// Enough for the end of a corridor.
pub(super) const MAX_FACES: usize = 3;
/// The radius with which a body hangs over the edge of the grid, or works its way out of a gap that
/// it could not have entered.
pub(super) const SLIMMEST: f32 = 0.45;
/// How near a centre comes to a barrier that it may have just crossed the other way.
pub(super) const ONE_WAY_MARGIN: f32 = 0.01;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Wall,
    /// The edge of the grid.
    Edge,
    /// It stops a centre, and lets the body hang over it.
    OneWay,
}

#[derive(Clone, Copy, Default)]
struct Face {
    /// Towards the wall.
    normal: Vector,
    distance: f32,
    kind: Kind,
}

struct Surroundings<'a> {
    grid: &'a Grid,
    body: &'a Body,
    reach: f32,
    stride: f32,
    /// Then only what would stop its centre counts: barriers, and the edge of the grid.
    is_in_wall: bool,
    /// It holds [`around::FENCES`].
    fences: u32,
}

/// The limits of a block, which the stages in lanes keep from avoiding to contact.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Walls {
    /// For each vector of bodies and each face: the x and y of its normal, and the room along it.
    pub faces: [f32; BLOCK * MAX_FACES * 3],
    /// For each vector of bodies, how many faces any of them has.
    pub used: [u8; BLOCK],
}

impl Walls {
    pub const EMPTY: Self = Self { faces: [0.0; BLOCK * MAX_FACES * 3], used: [0; BLOCK] };
}

/// A half-plane that a move must stay in.
#[derive(Clone, Copy, Default)]
pub(super) struct Limit {
    pub normal: Vector,
    /// How far the move may go along the normal. It is negative for a body that overlaps a wall.
    pub room: f32,
}

/// The limits that walls and barriers put on a body's move, and their number.
pub(super) fn limits(view: &View, block: &Block, slot: usize) -> ([Limit; MAX_FACES], usize) {
    let (grid, tuning, body) = (view.grid, &view.setting.tuning, &view.bodies[block.first + slot]);
    let (radius, stride) = (body.radius() * tuning.firmness, block.strides[slot]);
    let (is_in_wall, fences) = (block.is(slot, flag::IN_WALL), block.surroundings[slot]);
    // A wide body must feel both sides of a gap at once, however short its stride.
    let reach = radius + if radius > SLIMMEST { LONGEST_STRIDE } else { stride };
    let (faces, count) =
        nearest_faces(&Surroundings { grid, body, reach, stride, is_in_wall, fences });
    // One that is in a gap already or is leaving it must not be wedged there. Nor must a stray, whose
    // way in leads through a gap only if it stands in one.
    let may_fill_gap = |side: Vector, other: Vector| {
        side.dot(other) < -0.999
            || body.heading().dot(side + other) < 0.0
            || block.recall(slot).is_outside
    };
    // A stray that overlaps one wall is given a way in that may brush any other.
    let is_overlapped =
        |face: &Face| face.kind == Kind::Wall && face.distance < tuning.slim * radius;
    let may_brush = || faces[..count].iter().any(is_overlapped) && block.recall(slot).is_outside;
    let wide_radius = |Face { normal, distance, kind }: Face| {
        let is_across = |face: &&Face| face.kind != Kind::OneWay && face.normal.dot(normal) < -0.01;
        let is_under_way = !body.is_idle() || block.state(slot) == AgentState::AT_LINK;
        let is_held_up = block.memory[0][slot] != 0;
        match (kind, faces[..count].iter().find(is_across)) {
            // A clearance may lead between a wall and the edge of the grid, however near they are.
            (Kind::Edge, Some(Face { kind: Kind::Wall, .. })) => SLIMMEST,
            (Kind::Edge, _) if is_held_up && body.heading().dot(normal) > 0.0 => SLIMMEST,
            (_, Some(edge))
                if edge.kind != kind && distance + edge.distance > body.radius() + SLIMMEST =>
            {
                radius
            }
            (_, Some(other)) => match 0.5 * tuning.firmness * (distance + other.distance) {
                half if half < tuning.slim * tuning.squeeze * radius => SLIMMEST,
                half if may_fill_gap(normal, other.normal) => half.min(radius),
                half => half.max(tuning.squeeze * radius).min(radius),
            },
            // One that has been let near the edge stays there while it walks, or it would leave its field.
            (Kind::Edge, None) if is_under_way => distance.clamp(SLIMMEST, radius),
            _ if may_brush() => SLIMMEST,
            _ => radius,
        }
    };
    let limit = |face: Face| {
        let kept = match face.kind {
            Kind::OneWay => ONE_WAY_MARGIN.min(face.distance),
            _ if radius > SLIMMEST => wide_radius(face),
            _ => radius,
        };
        Limit { normal: face.normal, room: face.distance - kept }
    };
    (faces.map(limit), count)
}

/// The nearest point of any wall, then the nearest that is not behind that face, and so on.
fn nearest_faces(around: &Surroundings) -> ([Face; MAX_FACES], usize) {
    let mut faces = [Face::default(); MAX_FACES];
    for count in 0..MAX_FACES {
        let (mut nearest, mut least, mut seen) = (None, around.reach * around.reach, 0);
        for_each_obstacle(around, |point, kind| {
            let hides = |face: &Face| {
                (face.kind != Kind::OneWay || kind == Kind::OneWay)
                    && point.dot(face.normal) >= face.distance * 0.9999
            };
            if !faces[..count].iter().any(hides) {
                seen += 1;
                if point.dot(point) < least {
                    (nearest, least) = (Some((point, kind)), point.dot(point));
                }
            }
        });
        let Some((point, kind)) = nearest else { return (faces, count) };
        let distance = point.length();
        faces[count] =
            Face { normal: Vector::new(point.x / distance, point.y / distance), distance, kind };
        if seen == 1 {
            return (faces, count + 1);
        }
    }
    (faces, MAX_FACES)
}

/// Reports the way from a body's centre to the nearest point of each.
#[inline(always)]
fn for_each_obstacle(surroundings: &Surroundings, mut report: impl FnMut(Vector, Kind)) {
    let Surroundings { grid, body, reach, stride, is_in_wall, fences } = *surroundings;
    let (own, Vector { x, y }) = (body.cell(), fraction_of(body.place()));
    let fraction = [x, y];
    let (span, [x, y]) = ((reach * CELL) as u32 + 1, body.place());
    let [first, last] = [[x - span, y - span], [x + span, y + span]].map(cell_of);
    // To the line between two rows or columns. A centre on that very line still needs a direction.
    let to_line = |axis: usize, line: i32| match line {
        1.. => line as f32 - fraction[axis],
        _ => (line as f32 - fraction[axis]).min(-1e-6),
    };
    let to_cell = |axis: usize, cells: i32| match cells {
        0 => 0.0,
        _ => to_line(axis, cells + i32::from(cells < 0)),
    };
    for y in (first.y..last.y + 1).filter(|_| !is_in_wall) {
        for x in first.x..last.x + 1 {
            let (cell, across, up) = (Point::new(x, y), x - own.x, y - own.y);
            match grid.weight(cell) {
                None => report(Vector::new(to_cell(0, across), to_cell(1, up)), Kind::Edge),
                Some(BLOCKED) => {
                    report(Vector::new(to_cell(0, across), to_cell(1, up)), Kind::Wall)
                }
                Some(_) if grid.has_barriers() => {
                    if grid.is_thin_wall(cell, 0) {
                        report(Vector::new(to_line(0, across + 1), to_cell(1, up)), Kind::Wall);
                    }
                    if grid.is_thin_wall(cell, 2) {
                        report(Vector::new(to_cell(0, across), to_line(1, up + 1)), Kind::Wall);
                    }
                }
                Some(_) => {}
            }
        }
    }
    if !(grid.has_barriers() || is_in_wall) {
        return;
    }
    for (direction, (dx, dy)) in OFFSETS.into_iter().enumerate() {
        let point = Vector::new(to_cell(0, dx), to_cell(1, dy));
        let stops = || match grid.weight(own.step(direction)) {
            None if is_in_wall => true,
            _ => fences & around::fence_at((dx, dy)) != 0,
        };
        if point.length() <= stride + ONE_WAY_MARGIN && stops() {
            report(point, Kind::OneWay);
        }
    }
}

/// Keeps an intended move out of the much heavier cells that the field has marked beside its step.
pub(super) fn keep_off_marked_flanks(view: &View, block: &mut Block, slot: usize) {
    let body = &view.bodies[block.first + slot];
    let code = Code((block.flags[slot] >> flag::CODE_SHIFT) as u8);
    let Some(direction) = code.direction() else { return };
    let (marks, flanks) = (code.0 / Code::FIRST_MARK, FLANKS[direction]);
    // The route itself may step between two heavy cells, or between one and a wall.
    let is_shut = |side: usize| {
        marks >> side & 1 != 0
            || block.surroundings[slot] & around::wall_at(OFFSETS[flanks[side]]) != 0
    };
    if is_diagonal(direction) && is_shut(0) && is_shut(1) {
        return;
    }
    for side in (0..2).filter(|side| marks >> side & 0b101 != 0) {
        let (dx, dy) = OFFSETS[flanks[side]];
        let (axis, sign) = (usize::from(dy != 0), (dx + dy) as f32);
        let within = fraction_of(body.place());
        let gap = 0.5 - ([within.x, within.y][axis] - 0.5) * sign;
        let (room, moved) =
            ((gap - view.setting.tuning.heavy_margin).max(0.0), &mut block.moves[axis][slot]);
        if *moved * sign > room {
            *moved = room * sign + 0.0;
        }
    }
}
