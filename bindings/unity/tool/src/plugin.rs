//! Builds the native library, and puts it where Unity looks.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::platform::{Platform, System};
use crate::{PACKAGE_NAME, meta, walk};

pub struct Request {
    pub project: Option<PathBuf>,
    pub target: Option<String>,
    pub formats: bool,
}

/// Returns the plugin's path.
pub fn install(root: &Path, source: &Path, request: &Request) -> Result<PathBuf> {
    let platform = Platform::of(&request.target.clone().map_or_else(host, Ok)?)?;
    let package = match &request.project {
        Some(project) => {
            let packages = project.join("Packages");
            ensure!(
                packages.is_dir(),
                "{} is no Unity project: it has no Packages folder",
                project.display()
            );
            packages.join(PACKAGE_NAME)
        }
        None => source.to_owned(),
    };
    let library = build(root, platform, request)?;

    // The project may hold a link to the source, and a file copied onto itself is emptied.
    if package.canonicalize().ok() != Some(source.canonicalize()?) {
        for file in walk(source)?.iter().filter(|path| path.is_file()) {
            replace(file, &package.join(file.strip_prefix(source)?))?;
        }
    }
    let plugin = package.join(platform.folder()).join(platform.library());
    replace(&library, &plugin)?;
    meta::write(&package, &plugin, &platform.importer())?;
    meta::write_missing(&package)?;
    Ok(plugin)
}

fn host() -> Result<String> {
    let output = Command::new("rustc").args(["--print", "host-tuple"]).output();
    Ok(String::from_utf8(output.context("running rustc")?.stdout)?.trim().to_owned())
}

fn build(root: &Path, platform: Platform, request: &Request) -> Result<PathBuf> {
    let mut folder = root.join("target/plugin");
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root).args(["rustc", "--release", "--lib", "--no-default-features"]);
    match platform.system {
        // With LTO, an archive could not be linked beside another plugin written in Rust.
        System::Ios => cargo.arg("--crate-type=staticlib"),
        _ => cargo.args(["--crate-type=cdylib", "--config=profile.release.lto=true"]),
    };
    cargo.arg("--target-dir").arg(&folder);
    if request.formats {
        cargo.arg("--features=formats");
    }
    if let Some(target) = &request.target {
        cargo.args(["--target", target]);
        folder.push(target);
    }
    if matches!(platform.system, System::Android) {
        // Devices with 16 KB pages refuse a library that is aligned for smaller ones.
        cargo.args(["--", "-Clink-arg=-Wl,-z,max-page-size=16384"]);
    }
    ensure!(cargo.status().context("running cargo")?.success(), "the build failed");
    Ok(folder.join("release").join(platform.library()))
}

/// Copies by way of a rename, since writing into a library that the editor has loaded crashes it.
fn replace(from: &Path, to: &Path) -> Result<()> {
    let staged = to.with_extension("tmp");
    to.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::copy(from, &staged))
        .and_then(|_| fs::rename(&staged, to))
        .with_context(|| {
            let _ = fs::remove_file(&staged);
            format!("writing {} (if Unity has it open, close Unity)", to.display())
        })
}
