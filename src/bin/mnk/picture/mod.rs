//! A field as a picture.

pub mod canvas;
pub mod palette;
mod passages;

use moonnavkit::{BLOCKED, Frame, Heading, Point, Step};
use tiny_skia::PathBuilder;

use crate::arguments::{Colouring, PictureArguments};
use crate::input::weights;
use crate::outcome::Outcome;
use crate::plan::Plan;
use crate::positions::hex_layout;
use crate::trail::Stop;
pub use canvas::Canvas;
use palette::{ARROW, CUT_OFF, INK, MARGIN, PAPER, WALL};

/// The least distance between arrows, in pixels.
const ARROW_SPACING: u32 = 30;

/// A route of one point is drawn as its start alone.
pub fn draw(plan: &Plan<'_>, routes: &[Vec<Stop>], style: &PictureArguments) -> Outcome<Canvas> {
    let mut canvas = Canvas::new(&plan.map, hex_layout(plan.arguments), style.scale)?;
    paint_cells(&mut canvas, plan, style.colour.unwrap_or(Colouring::Cost))?;
    if style.arrows {
        draw_arrows(&mut canvas, plan)?;
    }
    passages::draw(&mut canvas, plan.grid());
    draw_routes(&mut canvas, plan, routes);
    for start in routes.iter().filter_map(|route| route.first()) {
        canvas.disc(start.cell, 7.0, INK);
        canvas.disc(start.cell, 5.0, PAPER);
    }
    for &(_, goal) in &plan.goals {
        for (radius, colour) in [(13.0, INK), (11.0, PAPER), (7.5, INK), (4.0, PAPER)] {
            canvas.disc(goal, radius, colour);
        }
    }
    Ok(canvas)
}

fn paint_cells(canvas: &mut Canvas, plan: &Plan<'_>, colouring: Colouring) -> Outcome<()> {
    let (mut least, mut greatest) = (u32::MAX, 0);
    for (cell, _) in weights(plan.grid()) {
        if let Some((cost, _)) = plan.outlook(cell)? {
            (least, greatest) = (least.min(cost), greatest.max(cost));
        }
    }
    for (cell, weight) in weights(plan.grid()) {
        let colour = match plan.outlook(cell)? {
            Some((cost, goal)) => {
                let distance = f64::from(cost - least) / f64::from((greatest - least).max(1));
                match colouring {
                    Colouring::Cost => palette::heat(distance),
                    Colouring::Goal => palette::region(goal, distance),
                }
            }
            None if weight != BLOCKED => CUT_OFF,
            None if plan.map.grid.weight(cell) == Some(BLOCKED) => WALL,
            None => MARGIN,
        };
        canvas.fill_cell(cell, colour);
    }
    Ok(())
}

fn draw_arrows(canvas: &mut Canvas, plan: &Plan<'_>) -> Outcome<()> {
    let spacing = ARROW_SPACING.div_ceil(canvas.scale) as i32;
    let reach = (spacing as u32 * canvas.scale) as f32 * 0.25;
    let lattice = |side: i32| (spacing / 2..side).step_by(spacing as usize);
    // A path for each row, as the rasterizer is slow on one that spans a large picture.
    for y in lattice(plan.grid().height()) {
        let mut arrows = PathBuilder::new();
        let cells = lattice(plan.grid().width()).map(|x| Point::new(x, y));
        for cell in cells {
            if let Some([x, y]) = heading(canvas, plan, cell)? {
                add_arrow(&mut arrows, canvas.centre(cell), [x * reach, y * reach]);
            }
        }
        canvas.stroke(arrows, 1.4, ARROW);
    }
    Ok(())
}

/// The way that an agent goes through a cell, as a unit vector in the picture.
fn heading(canvas: &Canvas, plan: &Plan<'_>, cell: Point) -> Outcome<Option<[f32; 2]>> {
    let (mut found, is_outward) = (None, plan.arguments.outward);
    if !is_outward && hex_layout(plan.arguments).is_none() {
        let middle = |cell: &Point| [cell.x, cell.y].map(|index| index as f32 + 0.5);
        plan.field.steer(Frame::default(), [cell], middle, |_, heading| {
            if let Heading::Along([x, y]) = heading {
                found = Some([x, if canvas.is_upward { -y } else { y }]);
            }
        })?;
    } else if let Step::To(next) = plan.field.next(cell)? {
        let (from, to) = if is_outward { (next, cell) } else { (cell, next) };
        let mut way = canvas.centre(to) - canvas.centre(from);
        found = way.normalize().then_some([way.x, way.y]);
    }
    Ok(found.filter(|_| !plan.takes_a_link(cell)))
}

/// An arrow about `centre`, whose tip lies at the given offset from it.
fn add_arrow(path: &mut PathBuilder, centre: tiny_skia::Point, [x, y]: [f32; 2]) {
    for (forward, aside) in [(-1.0, 0.0), (0.35, 0.5), (0.35, -0.5)] {
        path.move_to(centre.x + x * forward - y * aside, centre.y + y * forward + x * aside);
        path.line_to(centre.x + x, centre.y + y);
    }
}

/// A route breaks off where it takes a link, which is drawn already.
fn draw_routes(canvas: &mut Canvas, plan: &Plan<'_>, routes: &[Vec<Stop>]) {
    let mut lines = PathBuilder::new();
    for route in routes {
        for (index, stop) in route.iter().enumerate() {
            let tiny_skia::Point { x, y } = canvas.locate(plan.in_cells(stop.world));
            if index == 0 || route[index - 1].takes_a_link {
                lines.move_to(x, y)
            } else {
                lines.line_to(x, y)
            }
        }
    }
    canvas.stroke(lines.clone(), 6.0, INK);
    canvas.stroke(lines, 3.0, PAPER);
}
