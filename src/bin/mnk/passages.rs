//! The barriers and links that the command line asks for.

use moonnavkit::{Direction, Link, Map, Point, Rect};

use crate::arguments::{Area, PlanArguments};
use crate::outcome::{Failure, Outcome};
use crate::positions::cell_at;

pub fn add(map: &mut Map, arguments: &PlanArguments) -> Outcome<()> {
    let passages = &arguments.passages;
    let cells = |map: &Map, option: &str, positions: Area| -> Outcome<[Point; 2]> {
        let on_the_map = |position| match cell_at(position, map, arguments)? {
            cell if map.grid.weight(cell).is_some() => Ok(cell),
            _ => {
                Err(Failure::bad_input(format!("{option} names {position}, which is off the map")))
            }
        };
        Ok([on_the_map(positions[0])?, on_the_map(positions[1])?])
    };
    for &(area, way) in &passages.barriers {
        for cell in cells_of(between(cells(map, "--barrier", area)?)) {
            map.grid.set_barriers(cell, map.grid.barriers(cell).unwrap_or(0) | way.bit())?;
        }
    }
    for &(area, side) in &passages.thin_walls {
        for cell in cells_of(between(cells(map, "--thin-wall", area)?)) {
            map.grid.set_thin_wall(cell, side, true)?;
        }
    }
    for &(area, way) in &passages.one_ways {
        if !Direction::ALL[..4].contains(&way) {
            return Err(Failure::bad_input("--one-way needs a straight way: +x, -x, +y or -y"));
        }
        let area = between(cells(map, "--one-way", area)?);
        map.grid.make_one_way(area, way)?;
    }
    for &area in &passages.enclosures {
        let area = between(cells(map, "--enclose", area)?);
        map.grid.enclose(area)?;
    }
    let link = |&(ends, cost): &(Area, u32)| match cells(map, "--link", ends)? {
        [from, to] if from != to => Ok(Link::new(from, to, cost)),
        _ => Err(Failure::bad_input(format!("--link from {} ends in its own cell", ends[0]))),
    };
    let links = passages.links.iter().map(link).collect::<Outcome<Vec<Link>>>()?;
    Ok(map.grid.set_links(&links)?)
}

fn between([one, other]: [Point; 2]) -> Rect {
    let (width, height) = ((one.x - other.x).abs() + 1, (one.y - other.y).abs() + 1);
    Rect::new(one.x.min(other.x), one.y.min(other.y), width, height)
}

fn cells_of(Rect { x, y, width, height }: Rect) -> impl Iterator<Item = Point> {
    (y..y + height).flat_map(move |y| (x..x + width).map(move |x| Point::new(x, y)))
}
