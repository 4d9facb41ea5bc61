//! A crowd on the world's field, in whatever state that is.

use libfuzzer_sys::arbitrary::Result as Drawn;
use moonnavkit::{
    Agent, BLOCKED, Backend, Crowd, CrowdOptions, MAX_WAY_IN, Movement, Order, Point,
};

use crate::{World, weights};

const MOST_AGENTS: usize = 40;

fn distance(one: &Agent, other: &Agent) -> f32 {
    (one.position[0] - other.position[0]).hypot(one.position[1] - other.position[1])
}

/// Unlike `==`, this finds a NaN equal to itself.
pub fn are_same(some: &[Agent], others: &[Agent]) -> bool {
    format!("{some:?}") == format!("{others:?}")
}

impl World<'_> {
    /// Usually one of those given, and now and then any bits.
    pub fn number(&mut self, usual: &[f32]) -> Drawn<f32> {
        match self.input.int_in_range(0..=31)? {
            31 => self.input.arbitrary(),
            _ => self.input.choose(usual).copied(),
        }
    }

    fn is_open(&self, cell: Point) -> bool {
        self.grid.weight(cell).is_some_and(|weight| weight != BLOCKED)
    }

    fn stands_in_the_open(&self, agent: &Agent) -> bool {
        let cell = self.grid.frame().world_to_cell(agent.position.map(f64::from));
        cell.is_some_and(|cell| self.is_open(cell))
    }

    /// Adds a row of agents that are alike, and drops the oldest.
    pub fn change_agents(&mut self) -> Drawn<()> {
        let (cell, parts) = (self.cell()?, [0.5, 0.0, 0.999_999, 0.3, -2.0]);
        let place = [cell.x as f32 + self.number(&parts)?, cell.y as f32 + self.number(&parts)?];
        let radius = self.number(&[0.3, 0.45, 0.05, 1.5, 8.0])?;
        let mut agent = Agent::new(place, radius, self.number(&[3.0, 0.0, 0.5, 16.0])?);
        agent.mass = self.number(&[0.0, 1.0, 9.0])?;
        agent.drive = [self.number(&[0.0, 2.0, -9.0])?, self.number(&[0.0, 2.0, -9.0])?];
        agent.velocity = [self.number(&[0.0, 2.0])?, self.number(&[0.0, -2.0])?];
        agent.order = Order(*self.input.choose(&[0, 0, 0, 0, 1, 1, 2, 3])?);
        if self.input.ratio(1, 8)? {
            (agent.state.0, agent.memory) = self.input.arbitrary()?;
        }
        let spacing = self.number(&[0.7, 0.0, 0.1])?;
        for _ in 0..self.input.int_in_range(1..=20)? {
            self.agents.push(agent);
            agent.position[0] += spacing;
        }
        self.agents.drain(..self.agents.len().saturating_sub(MOST_AGENTS));
        Ok(())
    }

    pub fn step_crowd(&mut self) -> Drawn<()> {
        let seconds = self.number(&[0.033, 0.0, 0.1, 0.5])?;
        let backend = self.input.choose_iter(Backend::available().collect::<Vec<Backend>>())?;
        let (before, mut replay) = (self.agents.clone(), self.agents.clone());
        let mut fresh =
            Crowd::new(CrowdOptions::default().backend(backend)).expect("it is available");
        let outcome = self.crowd.step(&self.grid, &[&self.field], &mut self.agents, seconds);
        assert_eq!(fresh.step(&self.grid, &[&self.field], &mut replay, seconds), outcome);
        assert!(are_same(&replay, &self.agents));
        if outcome.is_err() {
            assert!(are_same(&before, &self.agents));
            self.agents.clear();
        } else {
            self.check_moves(&before, seconds);
        }
        Ok(())
    }

    pub fn check_moves(&self, before: &[Agent], seconds: f32) {
        const ROUNDING: f32 = 1e-3;
        let present = before.iter().zip(&self.agents).filter(|(old, _)| old.order != Order::ABSENT);
        for (count, (old, new)) in present.clone().enumerate() {
            assert!(new.position.iter().chain(&new.velocity).all(|number| number.is_finite()));
            let may_move = old.order != Order::HOLD || !self.stands_in_the_open(old);
            assert!(new.position == old.position || (may_move && seconds > 0.0));
            if self.stands_in_the_open(old) {
                assert!(self.stands_in_the_open(new), "{old:?} {new:?}");
                assert!(
                    distance(old, new) <= old.speed * seconds * 1.001 + ROUNDING,
                    "{old:?} {new:?}"
                );
            }
            for (other_old, other_new) in present.clone().take(count) {
                let core = 0.8 * (old.radius + other_old.radius);
                assert!(
                    distance(old, other_old) < core || distance(new, other_new) >= core - ROUNDING,
                    "{old:?} {other_old:?} {new:?} {other_new:?}"
                );
            }
        }
    }

    pub fn check_congestion(&mut self) {
        let mut busy = self.grid.try_clone().expect("there is memory");
        let is_refused = self.crowd.write_congestion(&self.grid, &self.agents, &mut busy).is_err();
        for (plain, raised) in weights(&self.grid).into_iter().zip(weights(&busy)) {
            assert!(raised == plain || (!is_refused && raised > plain && plain != Some(BLOCKED)));
        }
    }

    pub fn check_way_in(&mut self) -> Drawn<()> {
        let (start, radius) = (self.cell()?, self.input.int_in_range(0..=MAX_WAY_IN)?);
        let Ok(way) = self.field.way_in(&self.grid, start, radius) else {
            let info = self.field.info();
            assert!(
                !self.field.is_current(&self.grid)
                    || info.outward
                    || info.movement == Movement::Hex
            );
            return Ok(());
        };
        let way: Vec<Point> = way.collect();
        let is_an_end =
            |cell: Point| self.is_open(cell) && matches!(self.field.cost(cell), Ok(Some(_)));
        let Some((&end, rest)) = way.split_last() else {
            assert!(!is_an_end(start));
            return Ok(());
        };
        assert!(way[0] == start && rest.len() <= radius as usize);
        assert!(is_an_end(end) && !rest.iter().any(|&cell| is_an_end(cell)));
        assert!(
            way.windows(2)
                .all(|pair| pair[0].x.abs_diff(pair[1].x) + pair[0].y.abs_diff(pair[1].y) == 1)
        );
        assert!(way.is_sorted_by_key(|&cell| self.is_open(cell)));
        Ok(())
    }
}
