//! Bad input is refused by name, and nothing is written.

use moonnavkit::ErrorKind::{self, Argument, Limit};
use moonnavkit::{Agent, Crowd, CrowdOptions, Field, FieldOptions, Frame, Goal, Grid, Order};

use crate::common::*;
use crate::scene::*;

#[track_caller]
fn assert_refused(scene: &mut Scene, kind: ErrorKind, name: &str) {
    let (before, fields) = (all_bits(&scene.agents), scene.fields.iter().collect::<Vec<&Field>>());
    let outcome = scene.crowd.step(&scene.grid, &fields, &mut scene.agents, scene.seconds);
    let error = outcome.expect_err(name);
    assert!(error.kind() == kind && error.to_string().contains(name), "{name}: {error:?}");
    assert!(all_bits(&scene.agents) == before, "an agent was written despite {error:?}");
}

/// Spoils one agent of a sound scene, wherever it lies in the array.
fn assert_agent_refused(kind: ErrorKind, member: &str, spoil: impl Fn(&Scene, &mut Agent)) {
    for (_, mut rng) in seeds(6) {
        let mut scene = Scene::random(&mut rng);
        let index = rng.usize(..scene.agents.len());
        let sound = scene.agents[index];
        let mut agent = Agent { order: Order(rng.u32(..3)), ..sound };
        spoil(&scene, &mut agent);
        scene.agents[index] = agent;
        assert_refused(&mut scene, kind, &format!("agents[{index}].{member} "));
        scene.agents[index] = sound;
        scene.step();
    }
}

#[test]
fn a_number_that_is_not_finite() {
    type Member = fn(&mut Agent) -> &mut f32;
    let members: [(&str, Member); 9] = [
        ("x", |agent| &mut agent.position[0]),
        ("y", |agent| &mut agent.position[1]),
        ("velocity_x", |agent| &mut agent.velocity[0]),
        ("velocity_y", |agent| &mut agent.velocity[1]),
        ("radius", |agent| &mut agent.radius),
        ("speed", |agent| &mut agent.speed),
        ("mass", |agent| &mut agent.mass),
        ("drive_x", |agent| &mut agent.drive[0]),
        ("drive_y", |agent| &mut agent.drive[1]),
    ];
    for (name, member) in members {
        for number in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            assert_agent_refused(Argument, name, |_, agent| *member(agent) = number);
        }
    }
}

#[test]
fn a_member_out_of_range() {
    for radius in [0.0, -0.0, -1.0] {
        assert_agent_refused(Argument, "radius", |_, agent| agent.radius = radius);
    }
    assert_agent_refused(Argument, "speed", |_, agent| agent.speed = -1e-30);
    assert_agent_refused(Argument, "mass", |_, agent| agent.mass = -1e-30);
    for order in [4, 256, u32::MAX] {
        assert_agent_refused(Argument, "order", |_, agent| agent.order = Order(order));
    }
    assert_agent_refused(Argument, "field", |scene, agent| agent.follow(scene.fields.len() as u32));
    assert_agent_refused(Argument, "field", |_, agent| agent.follow(u32::MAX));
}

#[test]
fn a_radius_over_8_cells_or_a_step_over_16() {
    let size = |scene: &Scene| scene.grid.frame().cell_size() as f32;
    assert_agent_refused(Limit, "radius", |scene, agent| agent.radius = 8.01 * size(scene));
    assert_agent_refused(Limit, "radius", |_, agent| agent.radius = f32::MAX);
    assert_agent_refused(Limit, "speed", |scene, agent| {
        agent.speed = 16.01 * size(scene) / scene.seconds;
    });
    assert_agent_refused(Limit, "speed", |_, agent| agent.speed = f32::MAX);
}

#[test]
fn the_limits_themselves_are_accepted_in_any_frame() {
    for (seed, mut rng) in seeds(30) {
        let mut scene = Scene::open(&mut rng, 60, 20);
        let field = scene.add_field(&[Goal::new(50, 10)], FieldOptions::default());
        scene.add_follower([10.5, 10.5], 8.0, 16.0 / f64::from(scene.seconds), field);
        scene.step();
        assert!(scene.place(&scene.agents[0])[0] > 20.0, "seed {seed}: {}", scene.stragglers());
    }
}

#[test]
fn a_bad_time_or_a_field_of_another_size() {
    let mut scene = Scene::random(&mut fastrand::Rng::with_seed(3));
    for seconds in [-0.1, f32::NAN, f32::INFINITY] {
        scene.seconds = seconds;
        assert_refused(&mut scene, Argument, "seconds");
    }
    scene.seconds = 0.0;
    let wider = Grid::new(scene.grid.width() + 1, scene.grid.height()).unwrap();
    scene.fields.insert(1, Field::build(&wider, &[], FieldOptions::default()).unwrap());
    assert_refused(&mut scene, Argument, "fields[1]");
}

#[test]
fn an_agent_walks_wherever_the_origin_is_or_is_told_to_move_it() {
    let (mut walked, mut refused) = (0, 0);
    for size in [0.05, 1.0, 30.0, 1000.0] {
        for origin in [[0.0; 2], [900.0, -300.0], [5e5, 0.0], [5e5, 5.4e6], [-5e5, -5.4e6]] {
            let mut scene = Scene::open(&mut fastrand::Rng::with_seed(0), 200, 9);
            scene.grid.set_frame(Frame::new(origin, size).unwrap());
            scene.seconds = 1.0 / 30.0;
            let field = scene.add_field(&[Goal::new(199, 4)], FieldOptions::default());
            scene.add_follower([4.5, 4.5], 0.4, 1.4 / size, field);
            let (start, fields) = (scene.agents[0].position[0], [&scene.fields[0]]);
            if scene.crowd.step(&scene.grid, &fields, &mut scene.agents, scene.seconds).is_err() {
                assert!(origin[0].abs() > 1e5, "{origin:?}, {size}");
                assert_refused(&mut scene, Argument, "move the origin");
                refused += 1;
                continue;
            }
            (1..90).for_each(|_| scene.step());
            let speed = (scene.agents[0].position[0] - start) / 3.0;
            assert!((1.3..1.5).contains(&speed), "{origin:?}, {size}: {speed}");
            walked += 1;
        }
    }
    assert!(walked >= 8 && refused >= 8);
}

#[test]
fn agents_that_follow_nothing_need_no_field() {
    let mut scene = Scene::open(&mut fastrand::Rng::with_seed(3), 9, 9);
    scene.step();
    for order in [Order::DRIVE, Order::HOLD] {
        let index = scene.add([2.0 + f64::from(order.0), 3.0], 0.3, 1.0);
        (scene.agents[index].order, scene.agents[index].field) = (order, 77);
    }
    let before = scene.agents.clone();
    scene.step();
    for (old, new) in before.iter().zip(&scene.agents) {
        assert_eq!(*new, Agent { memory: new.memory, ..*old });
    }
}

#[test]
fn options_out_of_range() {
    let usual = CrowdOptions::default();
    for number in [-0.1, 101.0, f64::NAN] {
        for (name, options) in
            [("overlap", usual.overlap(number)), ("congestion", usual.congestion(number))]
        {
            let error = Crowd::new(options).unwrap_err();
            assert!(error.kind() == Argument && error.to_string().contains(name), "{error:?}");
        }
    }
}
