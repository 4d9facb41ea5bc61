//! Routes: a field for each destination that some unit wants, built within a budget of counted work.

mod destination;
mod flood;
mod history;
mod job;
mod patch;
mod save;
mod schedule;

use std::sync::Mutex;

pub(super) use destination::{Destination, gap_to, nearest_in};
pub(super) use save::SavedRoutes;
pub(super) use schedule::Urgency;

use super::slab::{NONE, Slab};
use crate::crowd::{Fields, Holder, Vector};
use crate::dispatch::{Grounds, Size};
use crate::hash::Map;
use crate::memory::reserve;
use crate::tile::TILE;
use crate::workers::unlocked;
use crate::{BLOCKED, Backend, Field, Grid, Point, Rect, Result, WayIn};
use history::History;
use job::{Bench, Job};
use schedule::{Errand, Schedule};

/// A field that lags by so many generations is built again, and at twice as many the map waits for it.
const LONGEST_LAG: u64 = 32;
/// In steps, how far a wide body looks for a cell that it fits.
const WAY_TO_GROUND: u32 = 12;
/// The packed fields that are kept for their memory. Of whole ones, one is.
const SPARES: usize = 16;

pub(super) struct Routes {
    history: History,
    /// The map for each size of body, with the holders on it.
    grounds: Grounds,
    /// They have yet to take in the latest generation.
    are_grounds_due: bool,
    expects_holders: bool,
    routes: Slab<Route>,
    by_destination: Map<Destination, u32>,
    schedule: Schedule,
    /// The one job that may last for several ticks. The map stays as it is meanwhile.
    long_job: Option<Job>,
    /// After a load, the fields have yet to be built again.
    is_restored: bool,
    backend: Backend,
    long_bench: Bench,
    benches: Mutex<Vec<Bench>>,
    errands: Vec<Errand>,
    spares: Mutex<Vec<Field>>,
    /// Stands for a field that there is not.
    pending: Field,
}

struct Route {
    destination: Destination,
    field: Option<Field>,
    /// What makes that field, even while a load has yet to.
    recipe: Option<Recipe>,
    /// The grid has been edited under the field.
    is_outdated: bool,
    /// The tick by which it should be worked on, and about how much work that will be.
    due: Option<u64>,
    estimate: u64,
    /// The last tick in which a unit was on its way along it.
    last_walked: u64,
    /// Its errand in this tick, or `NONE`.
    errand: u32,
}

#[derive(Clone, Copy)]
struct Recipe {
    /// The latest whose map gives this field.
    generation: u64,
    limit: u32,
    fingerprint: u64,
}

impl Routes {
    pub fn new(grid: &Grid, backend: Backend) -> Result<Self> {
        // The reference counts other work, and so would finish its fields on other ticks.
        let backend = if backend == Backend::Reference { Backend::Portable } else { backend };
        let (long_bench, mut spares) = (Bench::new(backend)?, Vec::new());
        reserve(&mut spares, SPARES + 1)?;
        Ok(Self {
            history: History::new(grid)?,
            grounds: Grounds::default(),
            are_grounds_due: false,
            expects_holders: false,
            routes: Slab::default(),
            by_destination: Map::default(),
            schedule: Schedule::default(),
            long_job: None,
            is_restored: true,
            backend,
            pending: long_bench.workshop.blank()?,
            long_bench,
            benches: Mutex::default(),
            errands: Vec::new(),
            spares: Mutex::new(spares),
        })
    }

    /// No routes, on another grid.
    pub fn afresh_on(&self, grid: &Grid) -> Result<Self> {
        Ok(Self { expects_holders: self.expects_holders, ..Self::new(grid, self.backend)? })
    }

    #[inline]
    pub fn map(&self) -> &Grid {
        &self.history.map
    }

    #[inline]
    pub fn ground(&self, size: Size, ignores_holders: bool) -> &Grid {
        ground_of(&self.grounds, self.map(), size, ignores_holders)
    }

    #[inline]
    pub fn unmarked_ground(&self, size: Size) -> &Grid {
        self.grounds.unmarked(self.map(), size)
    }

    /// Derives the ground for a size of body now, as that would be a long pause in a step.
    pub fn prepare(&mut self, size: Size, expects_holders: bool) -> Result<()> {
        self.grounds.add(size)?;
        self.expects_holders |= expects_holders;
        self.update_grounds()
    }

    pub fn expect_holders(&mut self) -> Result<()> {
        self.expects_holders = true;
        self.update_grounds()
    }

    /// Keeps the grounds of the sizes whose numbers are these bits, and frees those that have no use.
    pub fn keep_grounds(&mut self, sizes: u128) {
        let is_routed = |size| self.routes.iter().any(|(_, route)| route.destination.size == size);
        self.grounds.retain(|size| sizes >> size.number() & 1 != 0 || is_routed(size));
    }

    fn update_grounds(&mut self) -> Result<()> {
        let History { map, holders, .. } = &self.history;
        // A job would start again if its ground became another grid.
        let are_expected = self.expects_holders && self.long_job.is_none();
        self.grounds.update(
            map,
            (|| holders.iter().copied(), Size::radius),
            [self.are_grounds_due, are_expected],
        )?;
        self.are_grounds_due = false;
        Ok(())
    }

    /// Finds where the host's grid differs from the map. If it does, returns whether a body is there.
    pub fn compare(&mut self, grid: &Grid) -> Result<Option<impl Fn(Vector, f32) -> bool>> {
        self.history.compare(grid)?;
        let (tiles, layout) = (&self.history.differing[..], self.history.map.layout());
        let Some((&first, &last)) = tiles.first().zip(tiles.last()) else { return Ok(None) };
        let [top, bottom] = [first, last].map(|tile| layout.tile_area(tile as usize).y as f32);
        Ok(Some(move |at: Vector, radius: f32| {
            let area = || layout.clip(Rect::new(at.cell().x, at.cell().y, 1, 1), radius as i32 + 1);
            (top - radius - 2.0..bottom + TILE as f32 + radius + 2.0).contains(&at.y)
                && layout
                    .tiles_under(area())
                    .any(|tile| tiles.binary_search(&(tile as u32)).is_ok())
        }))
    }

    pub fn may_advance(&mut self) -> bool {
        // A job that no one is waiting for any more should not hold up the map.
        if let Some(job) = self.long_job.take_if(|job| self.routes.users(job.route) == 1) {
            self.release(job.route);
        }
        self.forget_the_past();
        self.long_job.is_none() && (self.history.past.len() as u64) < 2 * LONGEST_LAG
    }

    /// Takes in the grid that was last compared, and the holders if they are given.
    pub fn advance(&mut self, grid: &Grid, holders: Option<&Vec<Holder>>, tick: u64) -> Result<()> {
        self.schedule.make_room(self.routes.items().len())?;
        if let Some(turn) = self.history.advance(grid, holders)? {
            let History { generation, ref touched, ref map, .. } = self.history;
            for (number, route) in self.routes.iter_mut() {
                let is_touched = turn.is_everywhere || route.is_touched(map, touched);
                let Some(recipe) = &mut route.recipe else { continue };
                if !is_touched && recipe.generation + 1 == generation {
                    recipe.generation = generation;
                    continue;
                }
                route.is_outdated |= turn.has_edits && is_touched;
                let lag = generation - recipe.generation;
                self.schedule.note_lag(number, route, lag >= LONGEST_LAG, tick);
            }
            self.are_grounds_due = true;
        }
        self.forget_the_past();
        if self.are_grounds_due { self.update_grounds() } else { Ok(()) }
    }

    fn forget_the_past(&mut self) {
        if !self.history.past.is_empty() {
            let recipes = self.routes.iter().filter_map(|(_, route)| route.recipe);
            self.history.forget_before(
                recipes.fold(self.history.generation, |oldest, it| oldest.min(it.generation)),
            );
        }
    }

    #[inline]
    pub fn openings(&self) -> u32 {
        self.history.openings
    }

    /// Whether the map has yet to take in edits.
    pub fn is_behind(&self) -> bool {
        !self.history.differing.is_empty()
    }

    #[inline]
    pub fn is_outdated(&self, route: u32) -> bool {
        self.routes.get(route).is_some_and(|route| route.is_outdated)
    }

    /// The caller becomes a user of the route.
    pub fn acquire(&mut self, destination: Destination) -> Result<u32> {
        if let Some(&route) = self.by_destination.get(&destination) {
            self.routes.share(route);
            return Ok(route);
        }
        self.by_destination.try_reserve(1)?;
        let route = self.routes.insert(Route::new(destination))?;
        self.by_destination.insert(destination, route);
        Ok(route)
    }

    /// `NONE` is passed over.
    #[inline]
    pub fn release(&mut self, route: u32) {
        if let Some(route) = self.routes.release(route) {
            self.by_destination.remove(&route.destination);
            self.recycle(route.field);
        }
    }

    fn recycle(&mut self, field: Option<Field>) {
        let (spares, Some(field)) = (unlocked(&mut self.spares), field) else { return };
        let alike = spares.iter().filter(|spare| spare.is_packed() == field.is_packed()).count();
        if alike < if field.is_packed() { SPARES } else { 1 } {
            spares.push(field);
        }
    }

    #[inline]
    pub fn leads_to(&self, route: u32, destination: &Destination) -> bool {
        self.routes.get(route).is_some_and(|route| route.destination == *destination)
    }

    #[inline]
    pub fn field(&self, route: u32) -> Option<&Field> {
        self.routes.get(route)?.field.as_ref()
    }

    #[inline]
    pub fn holds(&self, route: u32, cell: Point) -> bool {
        self.field(route).is_some_and(|field| matches!(field.cost(cell), Ok(Some(_))))
    }

    /// The cell in which a body would join a field. One that is in a wall, or fits nowhere near, has none.
    #[inline]
    pub fn anchor(&self, cell: Point, size: Size) -> Option<Point> {
        let is_open = |cell| self.unmarked_ground(size).weight_or_wall(cell) != BLOCKED;
        if is_open(cell) {
            return Some(cell);
        }
        let way =
            || WayIn::find(self.map(), cell, WAY_TO_GROUND, |to| is_open(to).then_some(0)).last();
        (self.map().weight_or_wall(cell) != BLOCKED).then(way)?
    }

    #[inline]
    pub fn note_walker(&mut self, route: u32, tick: u64) {
        self.routes[route].last_walked = tick;
    }

    pub fn ticks_unwalked(&self, route: u32, tick: u64) -> u64 {
        self.routes.get(route).map_or(u64::MAX, |route| tick.saturating_sub(route.last_walked))
    }

    pub fn field_count(&self) -> usize {
        self.routes.iter().filter(|(_, route)| route.recipe.is_some()).count()
    }
}

fn ground_of<'a>(
    grounds: &'a Grounds,
    map: &'a Grid,
    size: Size,
    ignores_holders: bool,
) -> &'a Grid {
    if ignores_holders { grounds.unmarked(map, size) } else { grounds.get(map, size) }
}

impl Route {
    fn new(destination: Destination) -> Self {
        let (field, recipe, is_outdated, due, estimate, last_walked) = Default::default();
        Self { destination, field, recipe, is_outdated, due, estimate, last_walked, errand: NONE }
    }

    /// Whether a change in these tiles, which are sorted, may bear on its field.
    fn is_touched(&self, map: &Grid, tiles: &[u32]) -> bool {
        let Some(rasters) = self.field.as_ref().and_then(|field| field.ready().ok()) else {
            return true;
        };
        let is_listed = |tile: usize| tiles.binary_search(&(tile as u32)).is_ok();
        let is_in_field = |record: usize| rasters.states[record].lowest < rasters.ceiling;
        map.layout().tiles_under(self.destination.zone(map)).any(is_listed)
            || match tiles.len() < rasters.states.len() {
                true => tiles.iter().any(|&tile| is_in_field(rasters.record(tile as usize))),
                false => (1..rasters.states.len())
                    .any(|it| is_in_field(it) && is_listed(rasters.states[it].tile as usize)),
            }
    }
}

impl Fields for Routes {
    fn count(&self) -> usize {
        self.routes.items().len()
    }

    #[inline]
    fn get(&self, index: u32) -> &Field {
        self.field(index).unwrap_or(&self.pending)
    }
}
