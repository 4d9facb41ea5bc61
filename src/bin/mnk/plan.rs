//! A map, a body and goals, made into a field: what `field`, `route` and `crowd` share.

use moonnavkit::{
    BLOCKED, Corners, DIRECTION_LINK, Field, FieldOptions, Goal, GoalStatus, Grid, MAX_COST, Map,
    Movement, Point, Rect,
};

use crate::arguments::{self, PlanArguments, Position};
use crate::input::has_frame;
use crate::outcome::{Exit, Failure, Outcome, warn};
use crate::output::tidy;
use crate::positions::{cell_at, centre_in, hex_layout};
use crate::{ground, passages};

pub struct Plan<'a> {
    pub arguments: &'a PlanArguments,
    pub map: Map,
    /// The map as an agent with a radius finds it.
    inflated: Option<Grid>,
    pub field: Field,
    /// Those that count, each with its index in the list.
    pub goals: Vec<(usize, Point)>,
    /// One for each goal of the field.
    origins: Vec<Origin>,
}

#[derive(Clone, Copy)]
struct Origin {
    /// In the user's list.
    index: usize,
    /// The start cost that it has for lying short of the user's goal.
    penalty: u32,
}

impl<'a> Plan<'a> {
    /// Solves only as far as `starts`, if they are given. Warns of each goal that is ignored.
    pub fn new(
        mut map: Map,
        arguments: &'a PlanArguments,
        starts: Option<&[Position]>,
    ) -> Outcome<Self> {
        if arguments.metres && !has_frame(&map) {
            return Err(Failure::bad_input(
                "--metres needs a ROS map or an ESRI raster with a scale",
            ));
        }
        if arguments.hex_layout.is_some() && hex_layout(arguments).is_none() {
            return Err(Failure::bad_input("--hex-layout needs --movement hex"));
        }
        let measures = [
            ("--radius", arguments.radius.is_some()),
            ("--falloff", arguments.falloff.is_some()),
            ("--tolerance", arguments.tolerance.is_some()),
            ("a mask", !(arguments.keep_out_masks.is_empty() && arguments.speed_masks.is_empty())),
        ];
        if let Some((name, _)) =
            measures.iter().find(|(_, is_given)| *is_given && hex_layout(arguments).is_some())
        {
            return Err(Failure::bad_input(format!(
                "{name} is measured on square cells, not on hexes"
            )));
        }
        if arguments.tolerance.is_some() && arguments.cost_limit.is_some() {
            return Err(Failure::bad_input(
                "--tolerance works by start costs, which --cost-limit would count",
            ));
        }
        passages::add(&mut map, arguments)?;
        let inflated = ground::inflate(&map, arguments)?;
        let field = Field::new(options(arguments))?;
        let mut plan =
            Self { arguments, map, inflated, field, goals: Vec::new(), origins: Vec::new() };

        let listed = plan.list_goals()?;
        let cells = starts.map(|starts| {
            starts.iter().map(|&start| plan.cell_at(start)).collect::<Outcome<Vec<Point>>>()
        });
        let grid = plan.inflated.as_ref().unwrap_or(&plan.map.grid);
        plan.field.begin(grid, &listed)?;
        match cells.transpose()?.filter(|_| arguments.cost_limit.is_none()) {
            Some(cells) => plan.field.cover(grid, &cells, 0)?,
            None => plan.field.repair(grid)?,
        }
        plan.keep_the_goals_that_count()?;
        Ok(plan)
    }

    /// With a tolerance, each of the user's goals stands for many.
    fn list_goals(&mut self) -> Outcome<Vec<Goal>> {
        let mut listed = Vec::new();
        for (index, &(position, cost)) in self.arguments.goals.iter().enumerate() {
            let cell = self.cell_at(position)?;
            let near: Vec<Goal> = match self.arguments.tolerance {
                Some(tolerance) => {
                    let tolerance = tolerance * ground::unit(&self.map, self.arguments);
                    self.grid().goals_near(Rect::new(cell.x, cell.y, 1, 1), tolerance)?.collect()
                }
                None => vec![cell.into()],
            };
            self.origins.extend(near.iter().map(|goal| Origin { index, penalty: goal.start_cost }));
            listed.extend(
                near.iter()
                    .map(|goal| goal.with_start_cost((goal.start_cost + cost).min(MAX_COST))),
            );
        }
        Ok(listed)
    }

    fn keep_the_goals_that_count(&mut self) -> Outcome<()> {
        let mut counts = vec![false; self.arguments.goals.len()];
        for (listed, origin) in self.origins.iter().enumerate() {
            counts[origin.index] |= self.field.goal_status(listed)? == GoalStatus::Accepted;
        }
        for (index, &(position, _)) in self.arguments.goals.iter().enumerate() {
            let cell = self.cell_at(position)?;
            if counts[index] {
                self.goals.push((index, cell));
            } else {
                let reason = self.obstacle(cell).unwrap_or("is in the cell of another goal".into());
                let rest = if self.arguments.tolerance.is_some() {
                    ", and no cell within --tolerance will do"
                } else {
                    ""
                };
                warn(&format!("the goal {position} is ignored, as it {reason}{rest}"));
            }
        }
        Ok(())
    }

    /// The cost from a cell, with nothing for ending short, and the index of the user's goal.
    pub fn outlook(&self, cell: Point) -> Outcome<Option<(u32, usize)>> {
        let found = self.field.cost(cell)?.zip(self.field.goal(cell)?);
        Ok(found.map(|(cost, goal)| {
            let Origin { index, penalty } = self.origins[goal as usize];
            (cost.saturating_sub(penalty), index)
        }))
    }

    pub fn require_a_goal(&self) -> Outcome<()> {
        match self.goals.is_empty() {
            true => {
                Err(Failure::new(Exit::NoRoute, "every goal was ignored, so nothing was written"))
            }
            false => Ok(()),
        }
    }

    /// The grid that the field was built on.
    pub fn grid(&self) -> &Grid {
        self.inflated.as_ref().unwrap_or(&self.map.grid)
    }

    pub fn cell_at(&self, position: Position) -> Outcome<Point> {
        cell_at(position, &self.map, self.arguments)
    }

    /// A cell in the user's units.
    pub fn position_of(&self, cell: Point) -> Position {
        Position(match self.arguments.metres {
            true => self.centre_of(cell).map(tidy),
            false => [cell.x, cell.y].map(f64::from),
        })
    }

    /// In the map's frame.
    pub fn centre_of(&self, cell: Point) -> [f64; 2] {
        centre_in(self.map.grid.frame(), hex_layout(self.arguments), cell)
    }

    /// Whether the step from a cell is a link.
    pub fn takes_a_link(&self, Point { x, y }: Point) -> bool {
        let mut code = [0];
        self.field.read_directions(Rect::new(x, y, 1, 1), &mut code, 0).is_ok()
            && code == [DIRECTION_LINK]
    }

    pub fn why_no_route(&self, position: Position, start: Point) -> String {
        let reason = match self.obstacle(start) {
            Some(obstacle) => format!("it {obstacle}"),
            None if self.goals.is_empty() => "every goal was ignored".into(),
            None if self.arguments.cost_limit.is_some() => "no goal is within --cost-limit".into(),
            None if self.map.grid.has_barriers() => {
                "walls or barriers cut it off from every goal".into()
            }
            None if self.arguments.radius.is_some() => "no way to a goal is wide enough".into(),
            None => "walls cut it off from every goal".into(),
        };
        format!("no route from {position}, as {reason}")
    }

    /// Why an agent cannot stand on a cell, if it cannot.
    fn obstacle(&self, cell: Point) -> Option<String> {
        let (grid, metres) = (&self.map.grid, self.arguments.metres);
        let hint = match has_frame(&self.map) && !metres {
            true => " (positions are cells unless --metres is given)",
            false => "",
        };
        let reason = match grid.weight(cell) {
            None => {
                let last = Point::new(grid.width() - 1, grid.height() - 1);
                let [first, last] = [Point::default(), last].map(|cell| self.position_of(cell));
                format!("is off the map, which runs from {first} to {last}")
            }
            Some(BLOCKED) if self.map.unknown_cells > 0 => {
                "is in a wall or in unknown space".into()
            }
            Some(BLOCKED) => "is in a wall".into(),
            _ if self.grid().weight(cell) == Some(BLOCKED) => "is within --radius of a wall".into(),
            _ => return None,
        };
        Some(reason + hint)
    }
}

pub fn options(arguments: &PlanArguments) -> FieldOptions {
    FieldOptions::default()
        .hex_layout(hex_layout(arguments).unwrap_or_default())
        .outward(arguments.outward)
        .cost_limit(arguments.cost_limit.unwrap_or(0))
        .movement(match arguments.movement {
            arguments::Movement::FourWay => Movement::FourWay,
            arguments::Movement::EightWay => Movement::EightWay,
            arguments::Movement::AnyAngle => Movement::AnyAngle,
            arguments::Movement::Hex => Movement::Hex,
        })
        .corners(match arguments.corners {
            arguments::Corners::BothOpen => Corners::BothOpen,
            arguments::Corners::OneOpen => Corners::OneOpen,
            arguments::Corners::Ignore => Corners::Ignore,
        })
}
