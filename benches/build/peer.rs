//! The `pathfinding` crate, asked for the same costs. It is general, and keeps them in a hash map.

use moonnavkit::{Goal, Movement};
use pathfinding::prelude::dijkstra_all;

use crate::support::maps::Map;

/// The sum of every cell's cost.
pub fn total_cost(map: &Map, weights: &[u16], movement: Movement, goal: Goal) -> u64 {
    const STEPS: [(i32, i32); 8] =
        [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
    let (width, height) = (map.grid.width(), map.grid.height());
    let weight = move |x: i32, y: i32| match (0..width).contains(&x) && (0..height).contains(&y) {
        true => u32::from(weights[(y * width + x) as usize]),
        false => 0,
    };
    let (ways, unit) = if movement == Movement::EightWay { (8, 70) } else { (4, 1) };
    let predecessors = |&(x, y): &(i32, i32)| {
        STEPS[..ways].iter().filter_map(move |&(dx, dy)| {
            let is_legal =
                weight(x + dx, y + dy) != 0 && weight(x + dx, y) != 0 && weight(x, y + dy) != 0;
            is_legal
                .then(|| ((x + dx, y + dy), weight(x, y) * if dx * dy == 0 { unit } else { 99 }))
        })
    };
    dijkstra_all(&(goal.x, goal.y), predecessors).values().map(|&(_, cost)| u64::from(cost)).sum()
}
