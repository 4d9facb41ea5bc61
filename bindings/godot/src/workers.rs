//! Godot's `WorkerThreadPool`, which is called by name for the reason given in `tile_map`.

use godot::classes::{Engine, Os};
use godot::prelude::*;
use moonnavkit::Workers;

/// A step has too little work for more.
const MOST_THREADS: i32 = 8;

pub struct Pool;

/// Waits for its tasks when it is dropped, even by a panic.
struct Tasks(Gd<Object>, Vec<Variant>);

impl Drop for Tasks {
    fn drop(&mut self) {
        for id in self.1.drain(..) {
            self.0.call("wait_for_task_completion", &[id]);
        }
    }
}

impl Workers for Pool {
    fn count(&self) -> usize {
        // A step that is itself one of the pool's tasks could wait for ever for a free thread.
        match godot::init::is_main_thread() {
            true => Os::singleton().get_processor_count().clamp(1, MOST_THREADS) as usize,
            false => 1,
        }
    }

    fn run(&self, count: usize, task: &(dyn Fn(usize) + Sync)) {
        let Some(pool) = Engine::singleton().get_singleton("WorkerThreadPool") else {
            return ().run(count, task);
        };
        // SAFETY: only the pool calls the callables, and `Tasks` waits for all before the borrow ends.
        let task: &'static (dyn Fn(usize) + Sync) = unsafe { std::mem::transmute(task) };
        let mut tasks = Tasks(pool, Vec::with_capacity(count));
        for index in 1..count {
            let action = Callable::from_sync_fn("MoonNavCrowd.step", move |_| task(index));
            let id = tasks.0.call("add_task", vslice![action, true]);
            tasks.1.push(id);
        }
        task(0);
    }
}
