//! Ways in which an agent could be stuck, or be put where it does not belong.

use moonnavkit::{
    Agent, AgentState, BLOCKED, Crowd, CrowdOptions, Direction, Field, Grid, Link, Order, Point,
    Rect,
};

use crate::common::*;
use crate::encounter::{Encounter, Errand, Game, NEVER, cell_of, centre_of, gap};
use crate::scene::{Scene, clearance_of, random_movement};

fn game(grid: Grid, hertz: f32) -> Game {
    let (agents, errands) = (Vec::new(), Vec::new());
    let scene = Encounter { grid, agents, errands, seconds: 1.0 / hertz, must_settle: false };
    Game::new(scene, CrowdOptions::default())
}

fn send(game: &mut Game, from: [f32; 2], radius: f32, to: Point, tolerance: f64) {
    game.scene.agents.push(Agent::new(from, radius, 3.0));
    game.scene.errands.push(Some(Errand {
        to: Rect::new(to.x, to.y, 1, 1),
        tolerance,
        counts: true,
    }));
    game.send(game.scene.agents.len() - 1);
}

fn walled(width: i32, height: i32, walls: &[[i32; 4]]) -> Grid {
    let mut grid = Grid::new(width, height).unwrap();
    for &[x, y, width, height] in walls {
        grid.fill(Rect::new(x, y, width, height), BLOCKED).unwrap();
    }
    grid
}

fn all_have_arrived(agents: &[Agent]) -> bool {
    agents.iter().all(|agent| agent.state == AgentState::ARRIVED)
}

#[test]
fn no_one_is_pushed_over_a_ledge() {
    for (seed, mut rng) in seeds(8) {
        let mut grid = Grid::new(30, 16).unwrap();
        grid.write_barriers(Rect::new(0, 8, 30, 1), &[Direction::MinusY.bit(); 30], 0).unwrap();
        let (mut game, radius) = (game(grid, 30.0), rng.choice([0.4, 0.4, 0.25, 0.48]).unwrap());
        for cell in cells(Rect::new(rng.i32(0..4), rng.i32(0..4), 5, 4)) {
            send(&mut game, centre_of(cell), radius, Point::new(22, 7), 0.0);
        }
        game.scene.agents.push(Agent::new([15.5, 7.7], radius, 3.0));
        let has_crossed = |agents: &[Agent]| agents.iter().any(|it| it.position[1] >= 8.0);
        assert!(!game.runs_until(20.0, has_crossed), "seed {seed}");
        assert!(all_have_arrived(&game.scene.agents[..20]), "seed {seed}");
    }
}

#[test]
fn a_group_does_not_plug_the_lane_that_it_comes_out_of() {
    // The largest bodies fill the ground as far as the lane's mouth, where the last may stay.
    for (hertz, radius, mouth) in [(30.0, 0.4, 4.0), (60.0, 0.3, 4.0), (15.0, 0.48, 3.0)] {
        let mut game = game(walled(34, 31, &[[0, 0, 4, 15], [0, 16, 4, 15]]), hertz);
        for _ in 0..60 {
            send(&mut game, [0.5, 15.5], radius, Point::new(6, 15), 0.0);
            game.runs_until(1.0, |_| false);
        }
        let are_out = |agents: &[Agent]| agents.iter().all(|agent| agent.position[0] >= mouth);
        let is_done = game.runs_until(10.0, |agents| are_out(agents) && all_have_arrived(agents));
        assert!(is_done, "{hertz} Hz, radius {radius}");
    }
}

#[test]
fn a_body_too_wide_for_the_only_door_says_so_and_lets_others_through() {
    let grid = || walled(30, 15, &[[15, 0, 1, 7], [15, 8, 1, 7]]);
    for (tolerance, state) in [(0.0, AgentState::NO_ROUTE), (20.0, AgentState::ARRIVED)] {
        let mut game = game(grid(), 30.0);
        send(&mut game, [12.5, 7.5], 1.0, Point::new(25, 7), tolerance);
        send(&mut game, [2.5, 7.5], 0.4, Point::new(25, 7), tolerance);
        game.runs_until(15.0, |_| false);
        let [wide, narrow] = game.scene.agents[..] else { unreachable!() };
        assert_eq!((wide.state, cell_of(&narrow)), (state, Point::new(25, 7)));
    }
    // The same on a field that has no clearance.
    for (seed, mut rng) in seeds(10) {
        let mut scene = Scene::on(&mut rng, grid());
        let field = scene.add_field(&[Point::new(25, 7).into()], random_movement(&mut rng));
        scene.add_follower([10.5, 7.5], 1.0, 3.0, field);
        scene.add_follower([2.5, 7.5], 0.4, 3.0, field);
        scene.run(15.0);
        let states = [scene.agents[0].state, scene.agents[1].state];
        assert_eq!(states, [AgentState::NO_ROUTE, AgentState::ARRIVED], "seed {seed}");
    }
}

#[test]
fn a_tight_gap_is_passed_or_not_at_every_tick_rate() {
    let at_the_edge = |gap: i32| vec![[20, gap, 3, 30 - gap]];
    let between_walls = |gap: i32| vec![[20, 0, 3, 12], [20, 12 + gap, 3, 18 - gap]];
    let between_corners = |gap: i32| vec![[19, 0, 1, 12], [20 + gap, 12 + gap, 1, 18 - gap]];
    let mut cases = vec![(2.8, at_the_edge(4)), (0.51, between_walls(1))];
    for (_, mut rng) in seeds(24) {
        let radius = 0.45 + 2.5 * rng.f32() * rng.f32();
        let gap = ((2.0 * radius) as i32 + rng.i32(-1..=1)).max(1);
        cases.push((
            radius,
            [at_the_edge(gap), between_walls(gap), between_corners(gap)][rng.usize(..3)].clone(),
        ));
    }
    for (radius, walls) in cases {
        let outcomes = [10.0, 30.0, 144.0].map(|hertz| {
            let mut game = game(walled(44, 30, &walls), hertz);
            send(&mut game, [6.5, 20.5], radius, Point::new(37, 20), 0.0);
            game.runs_until(30.0, |agents| agents[0].state != AgentState::MOVING);
            game.scene.agents[0].state
        });
        let is_decided = outcomes[0] != AgentState::MOVING;
        assert!(is_decided && outcomes == [outcomes[0]; 3], "{radius}, {walls:?}: {outcomes:?}");
    }
}

#[test]
fn a_holder_is_moved_out_from_under_a_building_and_then_holds() {
    let mut game = game(walled(20, 20, &[[6, 6, 5, 5]]), 30.0);
    game.scene.agents.push(Agent { order: Order::HOLD, ..Agent::new([7.5, 8.5], 0.4, 3.0) });
    assert!(game.runs_until(2.0, |agents| agents[0].position[0] < 6.0));
    game.step();
    let place = game.scene.agents[0].position;
    assert!(!game.runs_until(2.0, |agents| agents[0].position != place));
}

#[test]
fn a_buried_agent_comes_out_on_the_side_that_has_a_route() {
    for depth in 2..9 {
        let mut grid = walled(30, 30, &[[2, 2, 2 * depth + 3, 2 * depth + 3]]);
        grid.set_weight(Point::new(depth + 3, depth + 3), 1).unwrap();
        let mut game = game(grid, 30.0);
        send(&mut game, centre_of(Point::new(depth + 2, depth + 3)), 0.4, Point::new(27, 27), 0.0);
        assert!(game.runs_until(30.0, all_have_arrived), "under {depth} cells");
    }
}

#[test]
fn a_goal_that_can_be_reached_is_not_given_up_for_a_near_one() {
    for tolerance in [10.0, 100.0, 180.0] {
        let mut grid = Grid::new(200, 170).unwrap();
        grid.fill(grid.bounds(), 63).unwrap();
        grid.fill(Rect::new(100, 0, 1, 160), BLOCKED).unwrap();
        let mut game = game(grid, 10.0);
        send(&mut game, [97.5, 2.5], 0.4, Point::new(102, 2), tolerance);
        assert!(game.runs_until(130.0, all_have_arrived));
        assert_eq!(cell_of(&game.scene.agents[0]), Point::new(102, 2), "{tolerance}");
    }
}

#[test]
fn three_hundred_each_reach_a_cell_of_their_own_in_a_warehouse() {
    let shelves: Vec<_> = (0..200).map(|it| [26 + it % 10 * 11, 2 + it / 10 * 3, 10, 2]).collect();
    for (seed, mut rng) in seeds(1) {
        let mut game = game(walled(161, 63, &shelves), 30.0);
        let grid = &game.scene.grid;
        let mut open: Vec<Point> =
            cells(grid.bounds()).filter(|&it| grid.weight(it) == Some(1)).collect();
        rng.shuffle(&mut open);
        for (&from, &to) in open.iter().zip(&open[300..600]) {
            send(&mut game, centre_of(from), 0.3, to, 0.0);
        }
        assert!(game.play().lateness < NEVER, "seed {seed}");
    }
}

#[test]
fn congestion_leads_round_holders_and_forgets_them_when_they_leave() {
    let grid = walled(30, 28, &[[15, 0, 1, 8], [15, 9, 1, 14], [15, 25, 1, 3]]);
    let mut agents = [Agent::new([15.5, 8.5], 0.4, 3.0), Agent::new([3.5, 8.5], 0.4, 3.0)];
    agents[0].order = Order::HOLD;
    agents[1].follow(0);
    let (mut crowd, mut busy) = (Crowd::new(Default::default()).unwrap(), clearance_of(&grid, 0.0));
    crowd.write_congestion(&grid, &agents, &mut busy).unwrap();
    let field = Field::build(&busy, &[Point::new(26, 8).into()], Default::default()).unwrap();
    crowd.step(&grid, &[&field], &mut agents, 5.0).unwrap();
    (0..3).for_each(|_| crowd.step(&grid, &[&field], &mut agents, 5.0).unwrap());
    assert_eq!(agents[1].state, AgentState::ARRIVED);

    crowd.write_congestion(&grid, &[], &mut busy).unwrap();
    assert_eq!(busy.weight(Point::new(15, 8)), busy.weight(Point::new(1, 26)));
}

#[test]
fn two_that_have_waited_long_by_a_wall_walk_on_once_they_can() {
    for (seed, mut rng) in seeds(40) {
        let mut game = game(walled(12, 30, &[[0, 0, 4, 30]]), 30.0);
        for y in [0.3, 0.82] {
            send(&mut game, [4.3, y], 0.3, Point::new(4, 25), 0.0);
        }
        // The first word of memory is the time held up.
        let waited = 5.0 + 30.0 * rng.f32();
        game.scene.agents.iter_mut().for_each(|agent| agent.memory[0] = waited.to_bits());
        assert!(game.runs_until(14.0, all_have_arrived), "seed {seed}");
    }
}

#[test]
fn a_wide_body_reaches_a_link_at_the_edge_of_the_grid() {
    for (hertz, radius) in [(15.0, 1.3), (30.0, 2.2), (144.0, 1.3)] {
        let mut grid = walled(30, 15, &[[14, 0, 1, 15]]);
        grid.set_links(&[Link::new(Point::new(0, 7), Point::new(20, 7), 3)]).unwrap();
        let mut game = game(grid, hertz);
        send(&mut game, [8.5, 7.5], radius, Point::new(25, 7), 0.0);
        assert!(game.runs_until(15.0, all_have_arrived), "{hertz} Hz, radius {radius}");
    }
}

#[test]
fn a_file_does_not_stop_short_along_the_wall_to_the_first_cell() {
    let mut game = game(walled(12, 20, &[]), 30.0);
    for place in 0..5 {
        send(&mut game, [0.4, 8.0 + 1.5 * place as f32], 0.4, Point::new(0, 0), 0.0);
    }
    assert!(game.runs_until(20.0, all_have_arrived));
    let distances = game.scene.agents.iter().map(|agent| gap(agent.position, [0.5, 0.5]));
    let farthest = distances.fold(0.0, f32::max);
    assert!(farthest < 2.75, "{farthest}");
}

#[test]
fn a_few_that_a_group_closes_round_on_its_goal_get_out() {
    for (seed, mut rng) in seeds(12) {
        let mut game = game(walled(50, 30, &[]), 20.0);
        for place in 0..rng.usize(4..10) {
            let from = [29.9 + 0.6 * (place % 3) as f32, 14.9 + 0.6 * (place / 3) as f32];
            send(&mut game, from, 0.3, Point::new(3, 15), 0.0);
        }
        for (count, ring) in [(10, 1.7), (16, 2.6), (22, 3.5)] {
            for place in 0..count {
                let turn = (place as f32 + 0.2 * rng.f32()) / count as f32;
                let (sine, cosine) = (turn * std::f32::consts::TAU).sin_cos();
                let from = [30.5 + ring * cosine, 15.5 + ring * sine];
                send(&mut game, from, 0.45, Point::new(30, 15), 0.0);
                game.scene.agents.last_mut().unwrap().mass = 3.0;
            }
        }
        assert!(game.runs_until(90.0, all_have_arrived), "seed {seed}");
    }
}
