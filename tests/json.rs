//! The exact bytes of the JSON, and of what the checksum hashes.

mod common;

use common::*;
use moonnavkit::{Algorithm, Field, FieldOptions, Goal, Grid, Point, Search, SearchOptions};

#[test]
fn a_field_and_its_routes() {
    let (grid, goals) = drawn(".G");
    let field = Field::build(&grid, &goals, FieldOptions::default()).unwrap();
    assert_eq!(
        field.json().unwrap().to_string(),
        r#"{"width":2,"height":1,"reachable_cells":2,"build_visited_count":2,"goals":[{"x":1,"y":0}],"costs":[1,0],"next":[1,null],"target":[0,0]}"#
    );
    assert_eq!(
        field.path_json(Point::new(0, 0)).unwrap().to_string(),
        r#"{"found":true,"cost":1,"visited_count":2,"path":[{"x":0,"y":0},{"x":1,"y":0}],"trace":{"steps":[{"order":0,"point":{"x":0,"y":0},"cost":1,"score":1},{"order":1,"point":{"x":1,"y":0},"cost":0,"score":0}]}}"#
    );
    assert_eq!(
        field.path_json(Point::new(2, 0)).unwrap().to_string(),
        r#"{"found":false,"cost":-1,"visited_count":0,"path":[],"trace":{"steps":[]}}"#
    );
}

#[test]
fn a_search_traces_what_it_expanded() {
    let (grid, mut search) = (drawn(".3#.").0, Search::new());
    search
        .run(&grid, Point::new(0, 0), Point::new(1, 0), SearchOptions::default().trace(true))
        .unwrap();
    assert_eq!(
        search.json().to_string(),
        r#"{"found":true,"cost":3,"visited_count":2,"path":[{"x":0,"y":0},{"x":1,"y":0}],"trace":{"steps":[{"order":0,"point":{"x":0,"y":0},"cost":0,"score":1},{"order":1,"point":{"x":1,"y":0},"cost":3,"score":3}]}}"#
    );
    search
        .run(
            &grid,
            Point::new(0, 0),
            Point::new(3, 0),
            SearchOptions::default().algorithm(Algorithm::Dijkstra),
        )
        .unwrap();
    assert_eq!(
        search.json().to_string(),
        r#"{"found":false,"cost":-1,"visited_count":2,"path":[],"trace":{"steps":[]}}"#
    );
}

#[test]
fn targets_count_accepted_goals_only() {
    let weights: Vec<u16> = (0..5000).map(|x| (x % 7 != 0).into()).collect();
    let goals: Vec<Goal> = (0..5000).map(|x| Goal::new(x, 0)).collect();
    let field = Field::build(
        &Grid::from_weights(5000, 1, &weights).unwrap(),
        &goals,
        FieldOptions::default(),
    );
    let targets: Vec<String> = (0..5000)
        .map(|x| if x % 7 == 0 { "null".into() } else { (x - x / 7 - 1).to_string() })
        .collect();
    assert!(
        field
            .unwrap()
            .json()
            .unwrap()
            .to_string()
            .ends_with(&format!(r#""target":[{}]}}"#, targets.join(",")))
    );
}

#[test]
fn the_checksum_is_the_documented_hash() {
    for (_, mut rng) in seeds(30) {
        let grid = random_grid(&mut rng);
        let Ok(field) =
            Field::build(&grid, &random_goals(&mut rng, &grid), random_options(&mut rng))
        else {
            continue;
        };
        let mut bytes = [grid.width().to_le_bytes(), grid.height().to_le_bytes()].concat();
        for (cost, goal, direction) in contents(&field).unwrap().cells {
            bytes.extend(
                cost.to_le_bytes().into_iter().chain(goal.to_le_bytes()).chain([direction]),
            );
        }
        assert_eq!(field.checksum(), Ok(xxhash_rust::xxh64::xxh64(&bytes, 0)));
    }
}
