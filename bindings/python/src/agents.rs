//! Agents are copied out of the caller's array and back, so that no other thread can change them in
//! mid-step. No Python code runs during either copy.

use std::ops::Range;

use moonnavkit::{Agent, AgentState, Order};
use numpy::{PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::arrays::{Any, Input, helper};
use crate::errors::{exception, gather};

const SIZE: usize = size_of::<Agent>();
/// The bytes of the members that a call writes: position, velocity, order, field, state and memory.
const WRITTEN: [Range<usize>; 6] = [0..8, 8..16, 28..32, 32..36, 44..48, 48..64];

type Record = [u8; SIZE];

/// Some of the caller's agents, as they were when a call began.
pub struct Picked<'py> {
    bytes: Bound<'py, PyArray2<u8>>,
    records: Vec<(usize, Record)>,
}

impl<'py> Picked<'py> {
    pub fn new(agents: &Any<'py>, which: Option<&Any<'py>>) -> PyResult<Self> {
        let (bytes, rows): (Bound<'py, PyArray2<u8>>, Any<'py>) =
            helper(agents.py(), ("_agents", "pick"), (agents, which))?.extract()?;
        let (rows, borrow) = (Input::<usize>::of(rows)?, bytes.try_readonly()?);
        let all = borrow.as_array();
        let records = rows.map(|[row]| {
            let record = all.row(row).to_slice().and_then(|bytes| bytes.try_into().ok());
            (row, record.expect("a row is one agent"))
        })?;
        Ok(Self { bytes, records })
    }

    pub fn agents(&self) -> PyResult<Vec<Agent>> {
        gather(self.records.iter().map(|(_, record)| from_bytes(record))).map_err(exception)
    }

    /// A member that another thread has set in the meantime keeps that value.
    pub fn write_back(&self, agents: &[Agent]) -> PyResult<()> {
        let mut borrow = self.bytes.try_readwrite()?;
        let mut all = borrow.as_array_mut();
        for ((row, before), agent) in self.records.iter().zip(agents) {
            let now = all.row_mut(*row).into_slice().expect("a row is one agent");
            let after = to_words(agent).map(u32::to_ne_bytes);
            for member in WRITTEN {
                if now[member.clone()] == before[member.clone()] {
                    now[member.clone()].copy_from_slice(&after.as_flattened()[member]);
                }
            }
        }
        Ok(())
    }
}

fn from_bytes(record: &Record) -> Agent {
    from_words(std::array::from_fn(|word| u32::from_ne_bytes(record.as_chunks().0[word])))
}

/// The order is that of `AGENT_DTYPE`.
fn from_words(words: [u32; 16]) -> Agent {
    let [x, y, vx, vy, radius, speed, mass, _, _, drive_x, drive_y, ..] = words.map(f32::from_bits);
    let [.., order, field, _, _, state, first, second, third, fourth] = words;
    let mut agent = Agent::new([x, y], radius, speed);
    (agent.velocity, agent.mass, agent.drive) = ([vx, vy], mass, [drive_x, drive_y]);
    (agent.order, agent.field, agent.state) = (Order(order), field, AgentState(state));
    agent.memory = [first, second, third, fourth];
    agent
}

fn to_words(agent: &Agent) -> [u32; 16] {
    let &Agent { position, velocity, radius, speed, mass, order, field, drive, state, memory } =
        agent;
    let [[x, y], [vx, vy], [dx, dy]] = [position, velocity, drive].map(|it| it.map(f32::to_bits));
    let ([radius, speed, mass], [a, b, c, d]) = ([radius, speed, mass].map(f32::to_bits), memory);
    [x, y, vx, vy, radius, speed, mass, order.0, field, dx, dy, state.0, a, b, c, d]
}
