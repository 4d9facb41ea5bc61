//! Questions that are answered on a private field, leaving the caller's grid and field alone.

use std::fmt;

use super::Field;
use crate::error::fail;
use crate::grid::Version;
use crate::memory::reserve;
use crate::{BLOCKED, FieldOptions, Goal, Grid, Point, Rect, Result, SearchOptions};

/// Reusable memory for "what if" and "how near" questions.
///
/// It keeps a grid and fields of its own, and repairs them from one question to the next. So the
/// first question costs a build, and later ones cost what has changed since: keep a probe for each
/// field that you ask about.
#[derive(Default)]
pub struct Probe {
    sketch: Option<Sketch>,
    goals: Vec<Goal>,
    on_sketch: Option<Field>,
    from_start: Option<Field>,
}

/// A copy of the caller's grid, with a building on it.
struct Sketch {
    grid: Grid,
    source: Version,
    building: Rect,
}

impl Probe {
    /// A probe that holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether blocking `area` would leave any of `starts` that is in `field` now without a route,
    /// or with none under the field's cost limit. That includes a start inside `area`.
    ///
    /// The field must be [current](Field::is_current) for `grid`.
    pub fn would_cut_off(
        &mut self,
        field: &Field,
        grid: &Grid,
        area: Rect,
        starts: &[Point],
    ) -> Result<bool> {
        grid.layout().check_area(area)?;
        let now = field.ready()?;
        if !field.is_current(grid) {
            fail!(Argument, "field is not current for grid; repair it first");
        }
        reserve(&mut self.goals, field.goals.listed.len())?;
        self.goals.clear();
        let listed = field.goals.listed.iter();
        self.goals
            .extend(listed.map(|goal| Goal::from(goal.cell()).with_start_cost(goal.start_cost)));

        let sketch = Sketch::update(&mut self.sketch, grid, area)?;
        let then = solved(&mut self.on_sketch, sketch, &self.goals, field.rules.cost_options())?
            .ready()?;
        Ok(starts.iter().any(|&start| now.cost(start).is_some() && then.cost(start).is_none()))
    }

    /// Of the cells that `start` can reach, the nearest to `target`; for a click on a building or
    /// across a cliff. It is `None` only if `start` is blocked or off the grid.
    ///
    /// Ties are as in [`Field::nearest`], with each cell's cost that of its way back to `start`.
    /// Of `options`, only those about steps count.
    pub fn nearest_reachable(
        &mut self,
        grid: &Grid,
        start: Point,
        target: Point,
        options: SearchOptions,
    ) -> Result<Option<Point>> {
        // Whether a step is legal does not depend on which way it goes.
        solved(&mut self.from_start, grid, &[start.into()], options.steps)?
            .nearest(target, u32::MAX)
    }
}

/// Builds the field, or repairs it into the one that is asked for.
fn solved<'a>(
    slot: &'a mut Option<Field>,
    grid: &Grid,
    goals: &[Goal],
    options: FieldOptions,
) -> Result<&'a Field> {
    let Some(field) = slot else { return Ok(slot.insert(Field::build(grid, goals, options)?)) };
    field.set_options(options)?;
    field.set_goals(goals)?;
    field.repair(grid)?;
    Ok(field)
}

impl Sketch {
    fn update<'a>(slot: &'a mut Option<Self>, source: &Grid, building: Rect) -> Result<&'a Grid> {
        let sketch = match slot.take().filter(|sketch| sketch.grid.layout() == source.layout()) {
            Some(sketch) => slot.insert(sketch),
            None => {
                slot.insert(Self { grid: source.try_clone()?, source: source.version(), building })
            }
        };
        let (layout, grid) = (source.layout(), &mut sketch.grid);
        let mut restore = |area: Rect| {
            grid.edit(area, |column, row, run| {
                for (x, weight) in (area.x + column as i32..).zip(run) {
                    *weight = source.weight_or_wall(Point::new(x, area.y + row as i32));
                }
            });
        };
        if sketch.source.same_grid(source.version()) {
            restore(sketch.building);
            source
                .tiles_edited_since(sketch.source)
                .for_each(|tile| restore(layout.clip(layout.tile_area(tile), 0)));
        } else {
            restore(layout.bounds());
        }
        (sketch.source, sketch.building) = (source.version(), building);
        grid.fill(building, BLOCKED)?;
        Ok(grid)
    }
}

impl fmt::Debug for Probe {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Probe").finish_non_exhaustive()
    }
}
