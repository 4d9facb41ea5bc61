//! What a caller may choose about a field, and the rules of movement that follow from it.

use crate::error::fail;
use crate::{BLOCKED, Backend, Grid, MAX_COST, Point, Result};

/// The steps that an agent may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Movement {
    /// Along rows and columns. A step costs the weight of the cell that it enters.
    #[default]
    FourWay,
    /// Diagonals too. A step costs that weight times 70, or times 99 on a diagonal.
    EightWay,
    /// Any heading. Costs estimate true distance, at 256 a cell times the weight.
    AnyAngle,
}

/// What a diagonal step needs of the two cells that it passes between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Corners {
    /// Both are open, so no corner is cut.
    #[default]
    BothOpen,
    /// At least one is open, so no agent slips between walls that touch.
    OneOpen,
    /// Nothing.
    Ignore,
}

/// How to choose between goals and steps of equal cost. Costs are the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ties {
    /// The goal listed first, and towards it the first of `+x -x +y -y +x+y -x+y +x-y -x-y`.
    #[default]
    NeighbourOrder,
    /// Whichever a search with a stable queue meets first, as in the MoonBit library of the same
    /// name. It is 4-way only, and always runs on [`Backend::Reference`].
    QueueOrder,
}

/// The options of a [`Field`](crate::Field). Start from the default and chain the setters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct FieldOptions {
    pub(crate) movement: Movement,
    pub(crate) corners: Corners,
    pub(crate) step_costs: Option<[u32; 2]>,
    pub(crate) cost_limit: u32,
    pub(crate) backend: Backend,
    pub(crate) ties: Ties,
}

impl FieldOptions {
    /// Sets the steps that agents may take.
    pub fn movement(self, movement: Movement) -> Self {
        Self { movement, ..self }
    }

    /// Sets the rule for diagonal steps. Any-angle movement allows only the default.
    pub fn corners(self, corners: Corners) -> Self {
        Self { corners, ..self }
    }

    /// Replaces the 70 and 99 of 8-way movement.
    /// `1 <= straight <= diagonal <= 2 * straight <= 2048`.
    pub fn step_costs(self, straight: u32, diagonal: u32) -> Self {
        Self { step_costs: Some([straight, diagonal]), ..self }
    }

    /// Leaves out cells that cost this much or more, and spends no time on them. 0 is no limit.
    pub fn cost_limit(self, cost_limit: u32) -> Self {
        Self { cost_limit, ..self }
    }

    /// Forces a back end. The field is the same on all of them.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Sets the tie rule.
    pub fn ties(self, ties: Ties) -> Self {
        Self { ties, ..self }
    }

    /// Checks the options, and picks the back end that will run.
    pub(crate) fn resolve(self) -> Result<(Rules, Backend)> {
        let rules = Rules::new(self)?;
        let backend = self.backend.resolve()?;
        Ok((rules, if self.ties == Ties::QueueOrder { Backend::Reference } else { backend }))
    }
}

/// What an any-angle step costs, per unit of weight, when it aims 1, 2 or 3 quarters of the way
/// from a straight neighbour to a diagonal one.
pub(crate) const BLEND_COSTS: [u32; 3] = [264, 286, 320];

/// Checked options: all that decides a field, besides weights and goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub movement: Movement,
    pub corners: Corners,
    pub ties: Ties,
    pub straight: u32,
    /// Equal to `straight` in 4-way movement, so that it always prices the dearest step.
    pub diagonal: u32,
    /// Every cell in the field costs less than this.
    pub ceiling: u32,
}

impl Rules {
    pub fn new(options: FieldOptions) -> Result<Self> {
        let FieldOptions { movement, corners, step_costs, cost_limit, ties, .. } = options;
        let [straight, diagonal] = match (movement, step_costs) {
            (Movement::FourWay, None) => [1, 1],
            (Movement::EightWay, costs) => costs.unwrap_or([70, 99]),
            (Movement::AnyAngle, None) => [256, 362],
            _ => fail!(Argument, "straight_cost and diagonal_cost are for 8-way movement only"),
        };
        if !(1..=1024).contains(&straight) || !(straight..=2 * straight).contains(&diagonal) {
            fail!(
                Argument,
                "straight_cost is {straight} and diagonal_cost {diagonal}; \
                 they must obey 1 <= straight <= diagonal <= 2 * straight <= 2048"
            );
        }
        if movement == Movement::AnyAngle && corners != Corners::BothOpen {
            fail!(Argument, "corners must be the default in any-angle movement, which cuts none");
        }
        if ties == Ties::QueueOrder && movement != Movement::FourWay {
            fail!(Argument, "ties in queue order are for 4-way movement only");
        }
        if cost_limit > MAX_COST {
            fail!(Argument, "cost_limit is {cost_limit}; the most is {MAX_COST}");
        }
        let ceiling = if cost_limit == 0 { MAX_COST + 1 } else { cost_limit };
        Ok(Self { movement, corners, ties, straight, diagonal, ceiling })
    }

    /// Options that give the same costs, on the fastest back end.
    pub fn cost_options(&self) -> FieldOptions {
        FieldOptions {
            movement: self.movement,
            corners: self.corners,
            step_costs: (self.movement == Movement::EightWay)
                .then_some([self.straight, self.diagonal]),
            cost_limit: if self.has_cost_limit() { self.ceiling } else { 0 },
            ..FieldOptions::default()
        }
    }

    pub fn has_cost_limit(&self) -> bool {
        self.ceiling <= MAX_COST
    }

    /// How many direction codes are in use.
    #[inline]
    pub fn directions(&self) -> usize {
        if self.movement == Movement::FourWay { 4 } else { 8 }
    }

    /// Whether a diagonal step may pass between two cells.
    #[inline]
    pub fn may_pass(&self, one_open: bool, other_open: bool) -> bool {
        match self.corners {
            Corners::BothOpen => one_open & other_open,
            Corners::OneOpen => one_open | other_open,
            Corners::Ignore => true,
        }
    }

    /// The cost of a plain step from the open cell `from`, if it is legal.
    #[inline]
    pub fn step_cost(&self, grid: &Grid, from: Point, direction: usize) -> Option<u32> {
        self.step_cost_with(|cell| grid.weight_or_wall(cell), from, direction)
    }

    /// The same over any source of weights.
    #[inline]
    pub fn step_cost_with(
        &self,
        weight: impl Fn(Point) -> u16,
        from: Point,
        direction: usize,
    ) -> Option<u32> {
        let to = from.step(direction);
        let entered = u32::from(weight(to));
        let is_open = |x: i32, y: i32| weight(Point::new(x, y)) != BLOCKED;
        match direction {
            _ if entered == 0 => None,
            0..4 => Some(entered * self.straight),
            _ => self
                .may_pass(is_open(to.x, from.y), is_open(from.x, to.y))
                .then_some(entered * self.diagonal),
        }
    }
}
