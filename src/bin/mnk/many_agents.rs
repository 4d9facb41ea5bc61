//! `mnk many-agents`: what one field saves over a search for each agent, in cells expanded.

use moonnavkit::{Algorithm, Backend, Field, FieldOptions, Grid, Point, Search, SearchOptions};

use crate::outcome::{Exit, Outcome};
use crate::output::print;

const SIDE: i32 = 32;
const SEED: i32 = 707;
const GOAL: Point = Point::new(SIDE - 1, SIDE - 1);

pub fn run() -> Outcome<Exit> {
    let lattice = |spacing| {
        let indices = move || (0..SIDE).step_by(spacing);
        indices().flat_map(move |y| indices().map(move |x| Point::new(x, y)))
    };
    let grid = Grid::from_weights(SIDE, SIDE, &lattice(1).map(weight).collect::<Vec<u16>>())?;
    // Only the reference counts the cells that it settles.
    let counting = FieldOptions::default().backend(Backend::Reference);
    let field = Field::build(&grid, &[GOAL.into()], counting)?;
    let dijkstra = SearchOptions::default().algorithm(Algorithm::Dijkstra);

    let mut search = Search::new();
    let (mut agents, mut search_cost, mut expansions, mut field_cost, mut steps) = (0, 0, 0, 0, 0);
    for start in lattice(4) {
        agents += 1;
        search_cost += search.run(&grid, start, GOAL, dijkstra)?.unwrap_or(0);
        expansions += search.expansions();
        field_cost += field.cost(start)?.unwrap_or(0);
        steps += field.path(start)?.count();
    }
    let settled = field.info().work;
    print(|out| {
        writeln!(out, "| Strategy | Total route cost | Search expansions | Query steps |")?;
        writeln!(out, "| --- | ---: | ---: | ---: |")?;
        writeln!(out, "| {agents} separate Dijkstra searches | {search_cost} | {expansions} | |")?;
        writeln!(
            out,
            "| One field build and {agents} queries | {field_cost} | {settled} | {steps} |"
        )
    })?;
    Ok(Exit::Success)
}

fn weight(cell: Point) -> u16 {
    let roll = |salt, bound| ((SEED + 73 * cell.x + 997 * cell.y + 131 * salt) * 37 + 17) % bound;
    if cell != GOAL && roll(2, 100) < 45 { 2 + roll(3, 8) as u16 } else { 1 }
}
