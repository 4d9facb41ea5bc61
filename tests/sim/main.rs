//! What a simulation promises.

#[path = "../common/allocator.rs"]
mod allocator;
#[path = "../common/mod.rs"]
mod common;
#[path = "../common/threads.rs"]
mod threads;

mod aside;
mod changes;
mod chases;
mod forgery;
mod formations;
mod game;
mod links;
mod march;
mod memory;
mod moves;
mod posts;
mod predicaments;
mod queries;
mod refusals;
mod replay;
mod routes;
mod stage;
mod stored;
mod teams;
