//! Reading a whole file, within a limit and without waiting on anything.

use std::fs::{self, Metadata, OpenOptions};
use std::io::{self, Read};
use std::path::Path;

use crate::error::fail;
use crate::memory::reserve;
use crate::{Error, ErrorKind, Result};

/// The most bytes that a kind of file may have, and how a message says so.
#[derive(Clone, Copy)]
pub(super) struct SizeLimit(u64, &'static str);

/// Room for the largest grid with a carriage return on every row.
pub(super) const ANY_FILE: SizeLimit = SizeLimit(1 << 29, "512 MiB");
pub(super) const YAML_FILE: SizeLimit = SizeLimit(1 << 16, "64 KiB for YAML");

impl SizeLimit {
    pub fn check(self, length: u64) -> Result<()> {
        let Self(most, described) = self;
        if length > most {
            fail!(Limit, "the file is larger than the limit of {described}");
        }
        Ok(())
    }
}

pub(super) fn read(path: &Path, limit: SizeLimit) -> Result<Vec<u8>> {
    // Merely opening a device can set it going, and opening a pipe waits for a writer.
    length_of_plain_file(fs::metadata(path))?;
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
    let file = options.read(true).open(path).map_err(describe)?;
    let length = length_of_plain_file(file.metadata())?;
    limit.check(length)?;

    let mut bytes = Vec::new();
    reserve(&mut bytes, length as usize)?;
    file.take(length).read_to_end(&mut bytes).map_err(describe)?;
    Ok(bytes)
}

fn length_of_plain_file(metadata: io::Result<Metadata>) -> Result<u64> {
    let metadata = metadata.map_err(describe)?;
    if !metadata.is_file() {
        let kind = if metadata.is_dir() { "a folder" } else { "a device, pipe or socket" };
        fail!(Io, "this is {kind}, not a file");
    }
    Ok(metadata.len())
}

/// The system's own words for an error take an allocation that would abort if it failed.
fn describe(error: io::Error) -> Error {
    match (error.kind(), error.raw_os_error()) {
        (io::ErrorKind::OutOfMemory, _) => Error::of(ErrorKind::Memory),
        (io::ErrorKind::NotFound, _) => Error::new(ErrorKind::Io, format_args!("no such file")),
        (kind, Some(code)) => Error::new(ErrorKind::Io, format_args!("{kind} (os error {code})")),
        (kind, None) => Error::new(ErrorKind::Io, format_args!("{kind}")),
    }
}
