//! What holds of every step, whatever the scene.

use moonnavkit::{Agent, AgentState, BLOCKED, Crowd, CrowdOptions, Order, Point};

use crate::common::*;
use crate::scene::*;

/// Shows `check` the scene after each step, and the agents before it. It returns how many cases it
/// has judged, so that a test cannot pass by judging none.
fn for_every_step(
    prepare: impl Fn(u64, &mut Scene),
    mut check: impl FnMut(&Scene, &[Agent], &str) -> usize,
) {
    let mut judged = 0;
    for (seed, mut rng) in seeds(50) {
        let mut scene = Scene::random(&mut rng);
        prepare(seed, &mut scene);
        for step in 0..12 {
            scene.disturb(&mut rng);
            let before = scene.agents.clone();
            scene.step();
            judged += check(&scene, &before, &format!("seed {seed}, step {step}"));
        }
    }
    assert!(judged > 300, "only {judged} cases came up");
}

/// Checks each agent that `applies` to before the step, given as it was and as it is.
fn for_every_agent(
    applies: impl Fn(&Scene, &Agent) -> bool,
    holds: impl Fn(&Scene, &Agent, &Agent) -> bool,
) {
    for_every_step(
        |_, _| {},
        |scene, before, context| {
            let pairs = before.iter().zip(&scene.agents).filter(|(old, _)| applies(scene, old));
            let judge = |(old, new): &(&Agent, &Agent)| {
                let (from, to) = (scene.place(old), scene.place(new));
                assert!(holds(scene, old, new), "{context}, {from:?} to {to:?}\n{old:?}\n{new:?}");
            };
            pairs.inspect(judge).count()
        },
    );
}

fn is_present(agent: &Agent) -> bool {
    agent.order != Order::ABSENT
}

fn is_in_the_open(scene: &Scene, agent: &Agent) -> bool {
    is_present(agent) && scene.is_open(scene.cell(agent))
}

fn longest_step(scene: &Scene, agent: &Agent) -> f64 {
    scene.in_cells(agent.speed) * f64::from(scene.seconds)
}

/// Whether at most `steps` king's moves over open cells lead from one cell to the other.
fn is_within_reach(scene: &Scene, from: Point, to: Point, steps: u32) -> bool {
    let (mut seen, mut ring) = (vec![from], 0..1);
    for _ in 0..steps {
        if seen.contains(&to) {
            break;
        }
        for index in ring.clone() {
            let Point { x, y } = seen[index];
            for next in cells(moonnavkit::Rect::new(x - 1, y - 1, 3, 3)) {
                if scene.is_open(next) && !seen.contains(&next) {
                    seen.push(next);
                }
            }
        }
        ring = ring.end..seen.len();
    }
    seen.contains(&to)
}

#[test]
fn a_centre_in_the_open_neither_enters_a_wall_nor_jumps_one() {
    for_every_agent(is_in_the_open, |scene, old, new| {
        let steps = (longest_step(scene, old) * 1.5) as u32 + 1;
        is_within_reach(scene, scene.cell(old), scene.cell(new), steps)
    });
}

#[test]
fn no_agent_in_the_open_outruns_its_speed() {
    for_every_agent(is_in_the_open, |scene, old, new| {
        let [x, y] = new.velocity;
        scene.gap(old, new) <= longest_step(scene, old) * 1.001 + scene.rounding(old)
            && x.hypot(y) <= old.speed * 1.001
    });
}

#[test]
fn nothing_but_a_wall_on_it_moves_an_agent_that_holds() {
    for_every_agent(
        |scene, agent| {
            agent.order == Order::HOLD && scene.grid.weight(scene.cell(agent)) != Some(BLOCKED)
        },
        |_, old, new| new.position == old.position && new.velocity == [0.0; 2],
    );
}

#[test]
fn an_agent_off_the_grid_has_no_route_and_stays() {
    for_every_agent(
        |scene, agent| is_present(agent) && scene.grid.weight(scene.cell(agent)).is_none(),
        |_, old, new| new.position == old.position && new.state == AgentState::NO_ROUTE,
    );
}

#[test]
fn an_agent_in_a_wall_is_never_moved_off_the_grid() {
    for_every_agent(
        |scene, agent| scene.grid.weight(scene.cell(agent)) == Some(BLOCKED),
        |scene, _, new| scene.grid.weight(scene.cell(new)).is_some(),
    );
}

#[test]
fn a_step_writes_only_position_velocity_state_and_memory() {
    for_every_agent(
        |_, _| true,
        |_, old, new| {
            let Agent { position, velocity, state, memory, .. } = *new;
            let written = Agent { position, velocity, state, memory, ..*old };
            let numbers = [position, velocity, [new.held_up_seconds(); 2]];
            bits(new) == bits(if is_present(old) { &written } else { old })
                && numbers.as_flattened().iter().all(|number| number.is_finite())
        },
    );
}

#[test]
fn the_state_tells_of_the_order_and_the_field() {
    for_every_agent(is_in_the_open, |scene, old, new| {
        if old.order != Order::FOLLOW {
            return new.state == AgentState::MOVING;
        }
        let field = &scene.fields[old.field as usize];
        let [was_inside, is_inside] = [old, new].map(|agent| field.cost(scene.cell(agent)));
        match (was_inside, is_inside) {
            (Ok(Some(_)), Ok(Some(_)))
                if longest_step(scene, old) < 0.06 && scene.in_cells(old.radius) <= 0.5 =>
            {
                [AgentState::MOVING, AgentState::ARRIVED].contains(&new.state)
            }
            (Ok(_), _) => new.state.0 <= AgentState::NO_ROUTE.0,
            (Err(_), _) => new.state == AgentState::PENDING,
        }
    });
}

#[test]
fn in_no_time_nothing_moves() {
    for (seed, mut rng) in seeds(50) {
        let mut scene = Scene::random(&mut rng);
        (0..rng.u8(..4)).for_each(|_| scene.step());
        let positions = |scene: &Scene| scene.agents.iter().map(|agent| agent.position).collect();
        let before: Vec<_> = positions(&scene);
        scene.seconds = 0.0;
        scene.step();
        assert_eq!(positions(&scene), before, "seed {seed}");
    }
}

/// `overlap` gives the option for a seed.
fn check_that_cores_stay_apart(overlap: impl Fn(u64) -> Option<f64>) {
    let core = std::cell::Cell::new(0.8);
    let prepare = |seed, scene: &mut Scene| {
        if let Some(overlap) = overlap(seed) {
            scene.crowd = Crowd::new(CrowdOptions::default().overlap(overlap)).unwrap();
            core.set(1.0 - overlap);
        }
    };
    for_every_step(prepare, |scene, before, context| {
        let present = (0..before.len()).filter(|&index| is_present(&before[index]));
        let places =
            |index: usize| [&before[index], &scene.agents[index]].map(|at| scene.place(at));
        let bodies: Vec<_> = present.map(|index| (index, places(index))).collect();
        let mut touching = 0;
        for (count, &(one, [from, to])) in bodies.iter().enumerate() {
            for &(other, [other_from, other_to]) in &bodies[..count] {
                let radii = scene.in_cells(before[one].radius + before[other].radius);
                let (least, gap) = (core.get() * radii, distance(to, other_to));
                if gap < radii * 1.1 && distance(from, other_from) >= least {
                    touching += 1;
                    assert!(
                        gap >= least - 2.0 * scene.rounding(&before[one]),
                        "{context}: {one} and {other} end {gap} apart, not {least}\n{:?}\n{:?}",
                        before[one],
                        before[other]
                    );
                }
            }
        }
        touching
    });
}

#[test]
fn by_default_no_pair_comes_nearer_than_four_fifths_of_its_radii() {
    check_that_cores_stay_apart(|_| None);
}

#[test]
fn no_pair_comes_to_overlap_by_more_than_the_option() {
    check_that_cores_stay_apart(|seed| Some([0.0, 0.05, 0.5, 0.9][seed as usize % 4]));
}
