//! A dispatcher's fields: shared, covered, repaired and freed.

use moonnavkit::{
    Agent, AgentState, BLOCKED, Clearance, ClearanceOptions, Crowd, Dispatcher, ErrorKind, Field,
    FieldOptions, Frame, Grid, Movement, Order, Point, Rect, Result,
};

use crate::allocator::{ALLOCATIONS, ALLOWED};
use crate::common::*;
use crate::scene::all_bits;

struct Game {
    grid: Grid,
    crowd: Crowd,
    dispatcher: Dispatcher,
    agents: Vec<Agent>,
}

impl Game {
    /// The agents stand in a column, three cells apart.
    fn new(width: i32, height: i32, radii: &[f32]) -> Self {
        let place = |(row, &radius)| Agent::new([4.5, 4.5 + 3.0 * row as f32], radius, 6.0);
        Self {
            grid: Grid::new(width, height).unwrap(),
            crowd: Crowd::new(Default::default()).unwrap(),
            dispatcher: Dispatcher::new(Default::default()).unwrap(),
            agents: radii.iter().enumerate().map(place).collect(),
        }
    }

    /// A wall at x = 15, with a door of one cell at y = 5 and one of five cells at y = 20.
    fn with_two_doors(radii: &[f32]) -> Self {
        let mut game = Self::new(32, 28, radii);
        for (y, height) in [(0, 5), (6, 14), (25, 3)] {
            game.grid.fill(Rect::new(15, y, 1, height), BLOCKED).unwrap();
        }
        game
    }

    fn send(&mut self, x: i32, y: i32) -> Result<()> {
        self.dispatcher.send(&self.grid, &[Rect::new(x, y, 1, 1)], 4.0, &mut self.agents)
    }

    fn step(&mut self) -> Result<()> {
        self.dispatcher.step(&mut self.crowd, &self.grid, &mut self.agents, 1.0 / 30.0)
    }

    /// Gives the greatest y that each agent had on its way.
    fn run_until_all_arrive(&mut self) -> Vec<f32> {
        let mut lowest = vec![0.0_f32; self.agents.len()];
        for _ in 0..3000 {
            self.step().unwrap();
            for (lowest, agent) in lowest.iter_mut().zip(&self.agents) {
                assert_ne!(agent.state, AgentState::NO_ROUTE, "{agent:?}");
                *lowest = lowest.max(agent.position[1]);
            }
            if self.agents.iter().all(|agent| agent.state == AgentState::ARRIVED) {
                return lowest;
            }
        }
        panic!("not all arrived: {:?}", self.agents);
    }

    fn field_of(&self, agent: usize) -> &Field {
        self.dispatcher.field(self.agents[agent].field).unwrap()
    }
}

#[test]
fn there_is_one_field_for_each_destination_and_size_that_is_followed() {
    let mut game = Game::new(40, 40, &[0.2, 0.5, 1.0, 1.2, 2.0]);
    game.send(30, 30).unwrap();
    assert_eq!(game.dispatcher.field_count(), 0);
    game.step().unwrap();
    let keys: Vec<u32> = game.agents.iter().map(|agent| agent.field).collect();
    assert_eq!(keys.chunk_by(u32::eq).map(<[u32]>::len).collect::<Vec<_>>(), [2, 2, 1]);
    assert_eq!(game.dispatcher.field_count(), 3);

    game.agents[0].order = Order::DRIVE;
    game.agents[2].order = Order::HOLD;
    game.agents[3].order = Order::ABSENT;
    game.step().unwrap();
    assert!(game.dispatcher.field(keys[2]).is_none() && game.dispatcher.field_count() == 2);

    for x in 0..30 {
        game.send(x, 35).unwrap();
        game.step().unwrap();
        assert_eq!(game.dispatcher.field_count(), 3);
    }
}

#[test]
fn a_repeated_order_changes_nothing() {
    let mut game = Game::new(20, 20, &[0.3, 0.3]);
    game.send(12, 12).unwrap();
    game.run_until_all_arrive();
    let before = all_bits(&game.agents);
    game.send(12, 12).unwrap();
    assert!(all_bits(&game.agents) == before);
}

#[test]
fn a_field_is_only_as_large_as_its_followers_need() {
    let mut game = Game::new(1024, 1024, &[0.3, 1.4]);
    // The wide body starts where it does not fit, so it stands for no cell of its own ground.
    game.grid.fill(Rect::new(3, 7, 1, 1), BLOCKED).unwrap();
    game.send(40, 4).unwrap();
    game.step().unwrap();
    for agent in 0..2 {
        assert!((1000..10_000).contains(&game.field_of(agent).info().reachable_cells));
    }
    game.agents[0].position = [200.5, 150.5];
    game.run_until_all_arrive();
    assert!(game.field_of(1).info().reachable_cells < 10_000);
}

#[test]
fn an_agent_deep_in_a_wall_is_led_out_and_on() {
    let mut game = Game::new(200, 40, &[0.3]);
    game.grid.fill(Rect::new(0, 0, 14, 14), BLOCKED).unwrap();
    game.send(190, 30).unwrap();
    game.run_until_all_arrive();
}

#[test]
fn each_size_takes_a_door_that_it_fits_even_if_it_grows_on_the_way() {
    let mut game = Game::with_two_doors(&[0.3, 1.2]);
    game.send(26, 5).unwrap();
    let lowest = game.run_until_all_arrive();
    assert!(lowest[0] < 10.0 && lowest[1] > 20.0, "{lowest:?}");

    let mut game = Game::with_two_doors(&[0.3]);
    game.send(26, 5).unwrap();
    game.step().unwrap();
    game.agents[0].radius = 1.2;
    assert!(game.run_until_all_arrive()[0] > 20.0 && game.dispatcher.field_count() == 1);
}

#[test]
fn an_edit_is_taken_in_by_the_next_step() {
    let mut game = Game::with_two_doors(&[0.3]);
    game.send(26, 5).unwrap();
    game.step().unwrap();
    game.grid.set_weight(Point::new(15, 5), BLOCKED).unwrap();
    assert!(game.run_until_all_arrive()[0] > 19.0);
}

#[test]
fn an_order_to_a_wall_ends_beside_it_and_of_two_areas_the_nearer_wins() {
    let mut game = Game::with_two_doors(&[0.3, 1.2]);
    game.send(15, 12).unwrap();
    game.run_until_all_arrive();
    assert!(game.agents.iter().all(|agent| (11.0..15.0).contains(&agent.position[0])));

    let mut game = Game::new(12, 12, &[0.3, 0.3]);
    let edges = [Rect::new(0, 0, 12, 1), Rect::new(0, 11, 12, 1)];
    game.dispatcher.send(&game.grid, &edges, 0.0, &mut game.agents).unwrap();
    game.run_until_all_arrive();
    assert!(game.agents[0].position[1] < 1.0 && game.agents[1].position[1] >= 11.0);
}

#[test]
fn a_destination_outlasts_a_grid_of_another_size_and_scale() {
    let mut game = Game::new(20, 20, &[0.9]);
    game.send(30, 10).unwrap();
    game.step().unwrap();
    assert_eq!(game.agents[0].state, AgentState::NO_ROUTE);
    game.grid = Grid::new(40, 20).unwrap();
    game.grid.set_frame(Frame::new([0.0; 2], 2.0).unwrap());
    game.run_until_all_arrive();
    assert!((60.0..62.0).contains(&game.agents[0].position[0]));
}

#[test]
fn every_follower_has_the_cost_that_a_whole_fresh_field_gives() {
    for (seed, mut rng) in seeds(40) {
        let mut game = Game::new(1, 1, &[]);
        game.grid = Grid::new(70, 50).unwrap();
        let mut any_cell = || Point::new(rng.i32(0..70), rng.i32(0..50));
        for index in 0..12 {
            let (Point { x, y }, radius) = (any_cell(), 0.2 + 0.17 * index as f32);
            game.agents.push(Agent::new([x as f32 + 0.5, y as f32 + 0.5], radius, 6.0));
        }
        let target = any_cell();
        game.send(target.x, target.y).unwrap();
        for round in 0..6 {
            for weight in [BLOCKED, BLOCKED, BLOCKED, 5, 9, 1].repeat(3) {
                let cell = any_cell();
                let is_far = cell.x.abs_diff(target.x).max(cell.y.abs_diff(target.y)) > 3;
                game.grid.set_weight(cell, if is_far { weight } else { 1 }).unwrap();
            }
            let before = game.agents.clone();
            game.step().unwrap();
            for (index, agent) in before.iter().enumerate() {
                let body = ClearanceOptions::default().radius(f64::from(agent.radius) + 0.49);
                let ground = Clearance::new(&game.grid, body).unwrap();
                let options = FieldOptions::default().movement(Movement::AnyAngle);
                let whole = Field::build(ground.grid(), &[target.into()], options).unwrap();
                let cell = Point::new(agent.position[0] as i32, agent.position[1] as i32);
                if let Some(cost) = whole.cost(cell).unwrap() {
                    let kept = game.field_of(index).cost(cell).unwrap();
                    assert_eq!(kept, Some(cost), "seed {seed}, round {round}, agent {index}");
                }
            }
        }
    }
}

#[test]
fn a_refusal_names_its_cause_and_changes_no_agent() {
    let mut game = Game::new(20, 20, &[0.3, 9.0]);
    let before = all_bits(&game.agents);
    let error = game.send(9, 9).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("agents[1].radius"));
    assert!(all_bits(&game.agents) == before);

    game.agents[1].radius = 0.3;
    game.send(9, 9).unwrap();
    let key = game.agents[0].field;
    game.agents.iter_mut().for_each(|agent| agent.field = 7);
    assert!(game.step().unwrap_err().to_string().contains("agents[0].field is 7"));
    game.agents.iter_mut().for_each(|agent| agent.field = key);
    game.run_until_all_arrive();
}

#[test]
fn an_agent_never_walks_to_a_destination_that_was_not_its_own() {
    let send = |game: &mut Game, agent: usize, x: i32| {
        let (to, agent) = ([Rect::new(x, 5, 1, 1)], &mut game.agents[agent..=agent]);
        game.dispatcher.send(&game.grid, &to, 0.0, agent).unwrap();
    };
    let mut game = Game::new(40, 12, &[0.4, 0.4]);
    send(&mut game, 0, 38);
    let bound_east = game.agents[0];
    game.agents[0].order = Order::HOLD;
    game.step().unwrap();
    let zeroed = Agent { position: [4.5; 2], radius: 0.4, speed: 6.0, ..Agent::default() };

    // The second is a game that has been loaded in another process.
    for mut game in [game, Game::new(40, 12, &[0.4, 0.4])] {
        send(&mut game, 1, 0);
        for stale in [bound_east, zeroed] {
            game.agents[0] = stale;
            let error = game.step().unwrap_err();
            assert!(error.to_string().contains("agents[0].field is"), "{error}");
        }
        send(&mut game, 1, 38);
        game.agents[0] = bound_east;
        game.run_until_all_arrive();
        assert!(game.agents[0].position[0] > 36.0);
    }
}

#[test]
fn an_agent_that_no_cost_can_reach_has_no_route_and_the_rest_go_on() {
    let (too_far, sealed, deep_in_a_wall) = ([299.5, 5.5], [20.5, 30.5], [100.5, 100.5]);
    for place in [too_far, sealed, deep_in_a_wall] {
        let mut game = Game::new(300, 200, &[0.4, 0.4]);
        game.grid.fill(Rect::new(60, 0, 240, 200), 65_535).unwrap();
        game.grid.fill(Rect::new(30, 30, 140, 140), BLOCKED).unwrap();
        game.grid.fill(Rect::new(19, 29, 3, 3), BLOCKED).unwrap();
        game.grid.set_weight(Point::new(20, 30), 1).unwrap();
        game.agents[1].position = place;
        game.send(40, 20).unwrap();
        (0..300).for_each(|_| game.step().unwrap());
        let states = [game.agents[0].state, game.agents[1].state];
        assert_eq!(states, [AgentState::ARRIVED, AgentState::NO_ROUTE], "{place:?}");
    }
}

#[test]
fn a_step_allocates_only_for_new_fields_and_may_fail_at_any_allocation() {
    let play = |game: &mut Game| game.send(26, 5).and_then(|()| game.step());
    let mut fed = Game::with_two_doors(&[0.3, 1.2]);
    play(&mut fed).unwrap();
    for allowed in 0.. {
        let mut game = Game::with_two_doors(&[0.3, 1.2]);
        ALLOWED.set(ALLOCATIONS.get() + allowed);
        let outcome = play(&mut game);
        ALLOWED.set(usize::MAX);
        let Err(error) = outcome else {
            assert!(allowed > 10);
            break;
        };
        assert_eq!(error.kind(), ErrorKind::Memory);
        play(&mut game).unwrap();
        assert!(all_bits(&game.agents) == all_bits(&fed.agents), "{allowed}");
    }
    let warm = ALLOCATIONS.get();
    for tick in 0..100 {
        fed.grid.set_weight(Point::new(20, 15), tick % 2).unwrap();
        fed.step().unwrap();
    }
    assert_eq!(ALLOCATIONS.get(), warm);
}
