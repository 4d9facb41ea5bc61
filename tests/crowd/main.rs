//! What a crowd promises, on random maps, frames, bodies and tick lengths.

#[path = "../common/allocator.rs"]
mod allocator;
#[path = "../common/mod.rs"]
mod common;

mod arrival;
mod congestion;
mod dispatch;
mod encounter;
mod encounters;
mod every_step;
mod families;
mod meeting;
mod memory;
mod predicaments;
mod recovery;
mod refusals;
mod replay;
mod scene;
