//! Maps from files, and results as JSON.

mod json;
mod movingai;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::fail;
use crate::{Error, ErrorKind, Grid, Result};

/// Room for the largest grid with a carriage return on every row.
const MAX_FILE_BYTES: u64 = 1 << 29;

/// How [`Grid::load`] reads a map. Start from the default and chain the setters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct LoadOptions {
    free_weight: u16,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self { free_weight: 1 }
    }
}

impl LoadOptions {
    /// Sets the weight of open ground, which is at least 1.
    pub fn free_weight(self, free_weight: u16) -> Self {
        Self { free_weight }
    }
}

impl Grid {
    /// Loads a Moving AI `.map` file.
    pub fn load(path: impl AsRef<Path>, options: LoadOptions) -> Result<Self> {
        if options.free_weight == 0 {
            fail!(Argument, "free_weight is 0, which would block all open ground");
        }
        let path = path.as_ref();
        read_file(path)
            .and_then(|bytes| movingai::parse(&bytes, options))
            .map_err(|error| Error::new(error.kind(), format_args!("{}: {error}", path.display())))
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let describe = |error: io::Error| match error.kind() {
        io::ErrorKind::OutOfMemory => Error::MEMORY,
        _ => Error::new(ErrorKind::Io, format_args!("{error}")),
    };
    let file = File::open(path).map_err(describe)?;
    let stated = file.metadata().map_err(describe)?.len();
    let mut bytes = Vec::new();
    if stated <= MAX_FILE_BYTES {
        bytes.try_reserve_exact(stated as usize)?;
        // A pipe or a device states no length, so the reading is bounded too.
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(describe)?;
    }
    if stated.max(bytes.len() as u64) > MAX_FILE_BYTES {
        fail!(Limit, "the file is larger than {} MiB", MAX_FILE_BYTES >> 20);
    }
    Ok(bytes)
}
