//! MoonNavKit for Godot 4: the classes `MoonNavGrid`, `MoonNavField` and `MoonNavCrowd`.
//!
//! Comments on what Godot sees become the editor's class reference, so they use its link syntax.

mod bake;
mod buffer;
mod crowd;
mod failure;
mod field;
mod grid;
mod image;
mod load;
mod lock;
mod map;
mod obstacles;
mod placement;
mod reach;
mod scene;
mod settings;
mod solution;
mod spare;
mod terrain;
mod tile_map;
mod tile_watch;
mod workers;

use godot::prelude::*;

struct MoonNavKit;

// SAFETY: Godot calls the extension as GDExtension requires.
#[gdextension(entry_symbol = moonnavkit_godot_init)]
unsafe impl ExtensionLibrary for MoonNavKit {}
