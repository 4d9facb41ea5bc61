//! A random game, whose every move follows from its seed and its tick.

use fastrand::Rng;
use moonnavkit::{
    BLOCKED, Change, Command, Frame, Grid, Link, Query, Simulation, SimulationOptions, Unit,
    UnitOptions,
};

use crate::common::{random_area, random_cell};

pub struct Game {
    seed: u64,
    pub grid: Grid,
    pub options: SimulationOptions,
    /// The most units that are added at once.
    levy: usize,
}

impl Game {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let most = rng.choice([30, 100, 300]).unwrap();
        let mut game = Self {
            seed,
            grid: Grid::new(rng.i32(most / 3..most), rng.i32(most / 3..most)).unwrap(),
            options: SimulationOptions::default()
                .budget(rng.choice([0, 300, 3000, 20_000]).unwrap())
                .full_speed_weight(rng.choice([0, 0, 2]).unwrap())
                .waits_at_links(rng.u8(..5) == 0 || seed.is_multiple_of(6)),
            levy: 25,
        };
        (0..most / 4).for_each(|_| game.edit(&mut rng));
        game
    }

    pub fn with_levy(self, levy: usize) -> Self {
        Self { levy, ..self }
    }

    fn edit(&mut self, rng: &mut Rng) {
        let (area, ends) =
            (random_area(rng, &self.grid, 14), [(); 2].map(|()| random_cell(rng, &self.grid)));
        let kinds = if self.seed.is_multiple_of(3) { 12 } else { 10 };
        match rng.u8(..kinds) {
            0..9 => self.grid.fill(area, rng.choice([BLOCKED, BLOCKED, 1, 1, 6]).unwrap()).unwrap(),
            9 => self.grid.enclose(area).unwrap(),
            10 if ends[0] != ends[1] => {
                self.grid.set_links(&[Link::new(ends[0], ends[1], rng.u32(..4))]).unwrap()
            }
            _ => self.grid.set_barriers(ends[0], rng.u8(..)).unwrap(),
        }
    }

    /// Edits the grid, and says how long the tick is.
    pub fn prepare(&mut self, tick: u64) -> f32 {
        let mut rng = Rng::with_seed(self.seed << 32 | tick << 1);
        if rng.u8(..15) == 0 {
            self.edit(&mut rng);
        }
        rng.choice([1.0 / 30.0, 1.0 / 30.0, 1.0 / 30.0, 0.0, 0.008, 0.15]).unwrap()
    }

    pub fn play(&self, tick: u64, sim: &mut Simulation) {
        let rng = &mut Rng::with_seed(self.seed << 32 | tick << 1 | 1);
        let somewhere = |rng: &mut Rng| {
            self.grid
                .frame()
                .cell_to_world(random_cell(rng, &self.grid))
                .map(|it| it + rng.f64() - 0.5)
        };
        let (at, mut group) = (somewhere(rng), Vec::new());
        sim.find(Query::nearest(at, f64::INFINITY), |unit| group.push(unit)).unwrap();
        let leader = group.first().copied().unwrap_or(Unit::NONE);
        if let Some(leader) = sim.read(leader) {
            sim.find(
                Query::circle(leader.position, rng.choice([0.0, 4.0, 12.0, 500.0]).unwrap()),
                |it| group.push(it),
            )
            .unwrap();
        }
        let to = somewhere(rng);
        let command = match if tick < 3 { 0 } else { rng.u8(..70) } {
            0 => {
                let options = UnitOptions::new(
                    rng.choice([0.2, 0.4, 0.4, 0.9]).unwrap(),
                    rng.choice([0.0, 3.0, 3.0, 5.0, 20.0]).unwrap(),
                );
                let (sides, reach) =
                    ([self.grid.width(), self.grid.height()], (self.levy as f64).sqrt());
                let near = |_| {
                    [0, 1].map(|axis| {
                        (at[axis] + 2.0 * reach * (rng.f64() - 0.5)).rem_euclid(sides[axis].into())
                    })
                };
                let places: Vec<_> = (0..self.levy).map(near).collect();
                return drop(
                    sim.add(options.team(rng.u32(..3)).ghost(rng.u8(..8) == 0), &places).unwrap(),
                );
            }
            1 => return sim.remove(&group[..group.len().min(5)]),
            2 | 3 => {
                let changes = [
                    Change::Speed(4.0),
                    Change::Radius(rng.f32() + 0.1),
                    Change::Teleport(to),
                    Change::KnockBack([2.0, -1.0]),
                    Change::Mass(3.0),
                    Change::Team(rng.u32(..4)),
                    Change::Pause(rng.bool()),
                ];
                return sim
                    .change(rng.choice(changes).unwrap(), &group[..group.len().min(3)])
                    .unwrap();
            }
            4..7 => Command::move_to(to),
            7 | 8 => Command::move_to(to).in_formation(),
            9 => Command::move_into(random_area(rng, &self.grid, 8)),
            10 if leader != Unit::NONE => Command::chase(leader),
            11 => {
                rng.choice([Command::hold(), Command::stop(), Command::drive([1.0, -2.0])]).unwrap()
            }
            12 if rng.u8(..4) == 0 => {
                let shifted =
                    Frame::new([rng.f64() * 6.0 - 3.0, 1.0], rng.choice([1.0, 1.25]).unwrap());
                return sim.move_to_grid(&self.grid, shifted.ok()).unwrap();
            }
            _ => return,
        };
        group.retain(|&unit| unit != leader || command != Command::chase(leader));
        let command =
            command.range(rng.choice([0.0, 0.0, 1.0, 6.0]).unwrap()).tolerance(3.0 * rng.f64());
        sim.command(if rng.u8(..4) == 0 { command.queued() } else { command }, &group).unwrap();
    }
}
