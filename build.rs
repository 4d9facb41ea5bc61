//! Generates the C header, and names the shared library for the dynamic linker.

#[cfg(feature = "header")]
#[path = "build/header.rs"]
mod header;
#[cfg(feature = "header")]
#[path = "build/topics.rs"]
mod topics;

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    #[cfg(feature = "header")]
    header::write_to_out_dir();
    // `rustc-cdylib-link-arg` would also stamp this name on libraries that depend on ours.
    if let Ok("linux" | "android" | "freebsd" | "netbsd" | "openbsd") =
        std::env::var("CARGO_CFG_TARGET_OS").as_deref()
    {
        println!("cargo:rustc-link-arg=-Wl,-soname,libmoonnavkit.so");
    }
}
