//! Reading a whole file, within a limit and without waiting on anything.

use std::fs::{self, Metadata, OpenOptions};
use std::io::{self, Read};
use std::path::Path;

use crate::error::fail;
use crate::memory::reserve;
use crate::{Error, ErrorKind, Result};

/// Room for the largest grid with a carriage return on every row.
const MAX_BYTES: u64 = 1 << 29;

pub(super) fn check_length(length: u64) -> Result<()> {
    if length > MAX_BYTES {
        fail!(Limit, "the file is larger than the limit of {} MiB", MAX_BYTES >> 20);
    }
    Ok(())
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    // Merely opening a device can set it going, and opening a pipe waits for a writer.
    length_of_plain_file(fs::metadata(path))?;
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
    let file = options.read(true).open(path).map_err(describe)?;
    let length = length_of_plain_file(file.metadata())?;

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
    check_length(metadata.len()).map(|()| metadata.len())
}

fn describe(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::OutOfMemory => Error::MEMORY,
        _ => Error::new(ErrorKind::Io, format_args!("{error}")),
    }
}
