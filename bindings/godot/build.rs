//! Keeps the library's C functions out of the extension's exports.

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    // Exported, they could stand in for those of a `libmoonnavkit.so` in the same game.
    if matches!(std::env::var("CARGO_CFG_TARGET_OS").as_deref(), Ok("linux" | "android")) {
        println!("cargo:rustc-link-arg=-Wl,--exclude-libs,ALL");
    }
}
