//! Body size: a grid on which a large agent can be treated as a point.

mod fences;
mod options;
mod patch;
mod profile;
pub(crate) mod span;

use std::fmt;

pub use options::ClearanceOptions;

use crate::grid::Version;
use crate::{Grid, Rect, Result};
use patch::{PATCH, Patch};
use profile::Profile;

/// A grid derived from another, in which only the cells where a body fits are open.
///
/// Build that body's fields on [`Clearance::grid`]. After the source is edited,
/// [`Clearance::update`] changes only the cells nearby, so those fields still repair cheaply. It
/// has the source's barriers and links, and a body keeps as clear of a thin wall as of any other.
///
/// ```
/// use moonnavkit::{BLOCKED, Clearance, ClearanceOptions, Grid, Point};
///
/// let mut map = Grid::new(32, 32)?;
/// let mut clearance = Clearance::new(&map, ClearanceOptions::default().radius(2.5))?;
/// map.set_weight(Point::new(10, 10), BLOCKED)?;
/// clearance.update(&map)?;
/// assert_eq!(clearance.grid().weight(Point::new(12, 11)), Some(BLOCKED));
/// assert_eq!(clearance.grid().weight(Point::new(12, 12)), Some(1));
/// # Ok::<(), moonnavkit::Error>(())
/// ```
pub struct Clearance {
    options: ClearanceOptions,
    profile: Profile,
    patch: Patch,
    grid: Grid,
    seen: Version,
}

impl Clearance {
    /// Derives the grid of a body from `source`, of which it borrows nothing.
    pub fn new(source: &Grid, options: ClearanceOptions) -> Result<Self> {
        let profile = Profile::new(options, source.frame().cell_size())?;
        let patch = Patch::new(source.layout(), &profile)?;
        let mut grid = Grid::blocked(source.width(), source.height())?;
        grid.set_frame(source.frame());
        let mut clearance = Self { options, profile, patch, grid, seen: Version::default() };
        clearance.update(source)?;
        Ok(clearance)
    }

    /// Takes in the source's edits and frame. Given another grid than last time, it starts afresh.
    ///
    /// It allocates only for barriers and links, or if the grid's size or cell size has changed.
    pub fn update(&mut self, source: &Grid) -> Result<()> {
        if source.layout() != self.grid.layout()
            || source.frame().cell_size() != self.grid.frame().cell_size()
        {
            *self = Self::new(source, self.options)?;
            return Ok(());
        }
        if source.has_barriers() {
            self.patch.make_room_for_barriers()?;
        }
        self.grid.copy_passages(source, self.seen)?;
        self.grid.set_frame(source.frame());
        let Self { options, profile, patch, grid, seen } = self;
        let mut derive = |area: Rect| {
            for y in (area.y..area.y + area.height).step_by(PATCH) {
                for x in (area.x..area.x + area.width).step_by(PATCH) {
                    let part = Rect::new(x, y, PATCH as i32, PATCH as i32).intersection(area);
                    patch.derive(source, profile, options.keep_out_weight, part, grid)?;
                }
            }
            Ok(())
        };
        let (whole, mut stale_cells) = (standing_room(source, profile), 0);
        if seen.same_grid(source.version()) {
            stale_areas(source, *seen, profile, &mut |area| {
                stale_cells += size(area);
                Ok(())
            })?;
        }
        // Stale areas may overlap, and so come to more than the whole.
        if seen.same_grid(source.version()) && stale_cells < size(whole) {
            stale_areas(source, *seen, profile, &mut derive)?;
        } else {
            derive(whole)?;
        }
        *seen = source.version();
        Ok(())
    }

    /// The derived grid, which has the source's size and frame.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The derived grid alone, for a source that will not change.
    pub fn into_grid(self) -> Grid {
        self.grid
    }

    pub(crate) fn options(&self) -> ClearanceOptions {
        self.options
    }

    /// Whether it was last updated from this grid as it now stands.
    pub(crate) fn is_current(&self, source: &Grid) -> bool {
        self.seen == source.version() && self.grid.frame().cell_size() == source.frame().cell_size()
    }
}

impl fmt::Debug for Clearance {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Clearance").field(&self.grid).field(&self.options).finish()
    }
}

/// The cells from which the body does not hang over the grid's edge. The rest stay blocked.
fn standing_room(source: &Grid, profile: &Profile) -> Rect {
    let overhang = profile.side as i32 - 1;
    Rect::new(0, 0, (source.width() - overhang).max(0), (source.height() - overhang).max(0))
}

/// Reports areas that together hold every cell on which an edit since `seen` can bear.
fn stale_areas(
    source: &Grid,
    seen: Version,
    profile: &Profile,
    report: &mut dyn FnMut(Rect) -> Result<()>,
) -> Result<()> {
    let overhang = profile.side as i32 - 1;
    // An edited tile's barriers were copied with its halo, where a square body's differ.
    let reach = (profile.reach as i32).max(overhang.min(1));
    let mut held: Option<Rect> = None;
    for tile in source.tiles_edited_since(seen) {
        let Rect { x, y, width, height } = source.layout().tile_area(tile);
        let (before, both) = (reach + overhang, 2 * reach + overhang);
        let area = Rect::new(x - before, y - before, width + both, height + both);
        let area = area.intersection(standing_room(source, profile));
        held = Some(match held {
            Some(last) if size(hull(last, area)) <= size(last) + size(area) => hull(last, area),
            Some(last) => {
                report(last)?;
                area
            }
            None => area,
        });
    }
    held.into_iter().try_for_each(report)
}

fn size(area: Rect) -> u64 {
    area.width as u64 * area.height as u64
}

fn hull(a: Rect, b: Rect) -> Rect {
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    let (right, bottom) =
        ((a.x + a.width).max(b.x + b.width), (a.y + a.height).max(b.y + b.height));
    Rect::new(x, y, right - x, bottom - y)
}
