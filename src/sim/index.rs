//! Where the units are: a tree of boxes over their order along a Z curve.

use super::roster::Roster;
use crate::Result;
use crate::crowd::{Entry, Vector, sort, team_of};
use crate::memory::reserve;

const FAN: usize = 8;

#[derive(Default)]
pub(super) struct Index {
    pub is_current: bool,
    entries: Vec<Entry>,
    spare: Vec<Entry>,
    /// One for each entry, and then level after level of those that bound `FAN` below them.
    nodes: Vec<Node>,
    /// Where each level starts, and after the last where it ends.
    levels: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Node {
    low: Vector,
    high: Vector,
    teams: u32,
}

impl Node {
    fn join(self, other: Self) -> Self {
        Self {
            low: Vector::new(self.low.x.min(other.low.x), self.low.y.min(other.low.y)),
            high: Vector::new(self.high.x.max(other.high.x), self.high.y.max(other.high.y)),
            teams: self.teams | other.teams,
        }
    }

    /// The square of the distance to a box.
    #[inline]
    fn gap_to(&self, [low, high]: [[f64; 2]; 2]) -> f64 {
        let along = |own_low: f32, own_high: f32, axis: usize| {
            let (before, after) =
                (f64::from(own_low) - high[axis], low[axis] - f64::from(own_high));
            let gap = if before > after { before } else { after };
            if gap > 0.0 { gap * gap } else { 0.0 }
        };
        along(self.low.x, self.high.x, 0) + along(self.low.y, self.high.y, 1)
    }
}

impl Index {
    pub fn build(&mut self, roster: &Roster) -> Result<()> {
        let Self { entries, spare, nodes, levels, .. } = self;
        let room = roster.agents.capacity();
        entries.clear();
        nodes.clear();
        levels.clear();
        reserve(entries, room)?;
        reserve(spare, room)?;
        reserve(nodes, room + room / (FAN - 1) + 16)?;
        reserve(levels, 16)?;
        let key = |index: usize| {
            let [x, y] = roster.agents[index].position.map(|part| spread(part as i32 as u32 / 2));
            [x | y << 1, index as u32]
        };
        entries.extend(roster.in_play().map(key));
        spare.resize(entries.len(), [0; 2]);
        sort(entries, spare, entries.iter().fold(0, |most, entry| most.max(entry[0])) + 1);
        nodes.extend(entries.iter().map(|&[_, index]| {
            let at = roster.agents[index as usize].position.into();
            Node { low: at, high: at, teams: 1 << team_of(roster.agents[index as usize].mass) }
        }));
        levels.extend([0, nodes.len()]);
        while let [.., start, end] = levels[..]
            && end - start > FAN
        {
            for first in (start..end).step_by(FAN) {
                nodes.extend(nodes[first..end.min(first + FAN)].iter().copied().reduce(Node::join));
            }
            levels.push(nodes.len());
        }
        self.is_current = true;
        Ok(())
    }

    /// Visits the units of these teams whose squared distance from a box is at most `most`.
    pub fn within(
        &self,
        area: [[f64; 2]; 2],
        most: f64,
        teams: u32,
        visit: &mut impl FnMut(usize),
    ) {
        self.descend(
            self.levels.len() - 2,
            0,
            &|node| node.teams & teams != 0 && node.gap_to(area) <= most,
            visit,
        );
    }

    fn family(&self, level: usize, parent: usize) -> impl Iterator<Item = (usize, &Node)> {
        let nodes = &self.nodes[self.levels[level]..self.levels[level + 1]];
        (parent * FAN..).zip(nodes[parent * FAN..].iter().take(FAN))
    }

    fn descend(
        &self,
        level: usize,
        parent: usize,
        is_wanted: &impl Fn(&Node) -> bool,
        visit: &mut impl FnMut(usize),
    ) {
        for (place, _) in self.family(level, parent).filter(|(_, node)| is_wanted(node)) {
            match level {
                0 => visit(self.entries[place][1] as usize),
                _ => self.descend(level - 1, place, is_wanted, visit),
            }
        }
    }

    /// The same for the nearest alone. Of equally near ones, it is the first in the roster.
    pub fn nearest(&self, point: [f64; 2], most: f64, teams: u32, except: usize) -> Option<usize> {
        let mut best = (most, usize::MAX);
        self.approach((self.levels.len() - 2, 0), (point, teams, except), &mut best);
        Some(best.1).filter(|&index| index != usize::MAX)
    }

    fn approach(
        &self,
        (level, parent): (usize, usize),
        search: ([f64; 2], u32, usize),
        best: &mut (f64, usize),
    ) {
        let ((point, teams, except), mut children, mut count) = (search, [(0.0, 0); FAN], 0);
        for (place, node) in self.family(level, parent).filter(|(_, node)| node.teams & teams != 0)
        {
            (children[count], count) = ((node.gap_to([point; 2]), place), count + 1);
        }
        if level == 0 {
            for &(gap, place) in &children[..count] {
                let found = (gap, self.entries[place][1] as usize);
                *best = if found.1 != except && found < *best { found } else { *best };
            }
            return;
        }
        children[..count].sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        for &(gap, place) in &children[..count] {
            if gap <= best.0 {
                self.approach((level - 1, place), search, best);
            }
        }
    }
}

/// Puts a zero before each of the 16 low bits.
fn spread(bits: u32) -> u32 {
    [(8, 0x00FF_00FF), (4, 0x0F0F_0F0F), (2, 0x3333_3333), (1, 0x5555_5555)]
        .iter()
        .fold(bits, |bits, (shift, mask)| (bits | bits << shift) & mask)
}
