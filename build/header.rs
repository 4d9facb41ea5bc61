//! Writes `moonnavkit.h` from the source of the C layer. A build never writes to `include/`, as a
//! checkout may be read-only.

use std::path::PathBuf;
use std::{env, fs};

use crate::topics;

/// The files whose items make up the header.
const SOURCES: [&str; 2] = ["src/geometry.rs", "src/ffi/mod.rs"];
const CONFIG: &str = "cbindgen.toml";

pub fn write_to_out_dir() {
    for path in [CONFIG, "src/geometry.rs", "src/ffi"] {
        println!("cargo:rerun-if-changed={path}");
    }
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    let header = match generate() {
        Ok(header) => header,
        // The build goes on, because rustc explains a syntax error far better.
        Err(error @ cbindgen::Error::ParseSyntaxError { .. }) => {
            println!("cargo:warning=cbindgen cannot read the C layer: {error:?}");
            "#error cbindgen could not read the C layer\n".to_owned()
        }
        Err(error) => panic!("cbindgen failed: {error}"),
    };
    fs::write(out_dir.join("moonnavkit.h"), header).expect("OUT_DIR is writable");
}

fn generate() -> Result<String, cbindgen::Error> {
    let mut config = cbindgen::Config::from_file(CONFIG).expect("the configuration is valid");
    let version = ["MAJOR", "MINOR", "PATCH"].iter().zip(env!("CARGO_PKG_VERSION").split('.'));
    let version: String =
        version.map(|(part, number)| format!("#define MNK_VERSION_{part} {number}\n")).collect();
    config.after_includes = config.after_includes.map(|text| format!("\n{version}{text}"));

    // Naming the sources, not the crate, spares a `cargo metadata` that needs the network.
    let builder = SOURCES.iter().fold(cbindgen::Builder::new(), cbindgen::Builder::with_src);
    let mut header = Vec::new();
    builder.with_config(config).generate()?.write(&mut header);
    // cbindgen writes every number in decimal, and in C that would make this one a signed `long`.
    let header = String::from_utf8_lossy(&header)
        .replace("MNK_UNREACHABLE 4294967295", "MNK_UNREACHABLE 0xFFFFFFFF");
    Ok(topics::regroup(&header))
}
