//! Buffers whose size a script decides.

use crate::failure::Outcome;

/// Unlike `vec!`, this fails without aborting the game when memory runs out.
pub fn filled<T: Clone>(length: usize, value: T) -> Outcome<Vec<T>> {
    let mut buffer = Vec::new();
    buffer.try_reserve_exact(length).map_err(moonnavkit::Error::from)?;
    buffer.resize(length, value);
    Ok(buffer)
}
