//! ROS occupancy values and Nav2 costs as weights.

use super::LoadOptions;
use crate::{BLOCKED, Grid, Rect, Result};

/// An occupancy of -1 as a byte, and Nav2's `NO_INFORMATION`.
pub(super) const UNKNOWN: u8 = 255;
pub(super) const OCCUPIED: u8 = 100;
/// From this cost up, Nav2's robot touches an obstacle.
const INSCRIBED: u8 = 253;

impl LoadOptions {
    /// The weight of each occupancy value, read as an unsigned byte.
    pub(crate) fn occupancy_weights(self) -> Result<[u16; 256]> {
        self.weights_blocked_from(OCCUPIED)
    }

    pub(crate) fn costmap_weights(self) -> Result<[u16; 256]> {
        self.weights_blocked_from(INSCRIBED)
    }

    fn weights_blocked_from(self, first_blocked: u8) -> Result<[u16; 256]> {
        self.check()?;
        Ok(std::array::from_fn(|value| match value as u8 {
            UNKNOWN => self.unknown_weight,
            grade if grade < first_blocked => self.graded(grade),
            _ => BLOCKED,
        }))
    }
}

impl Grid {
    /// Sets the weights of `area` from the `data` of a `nav_msgs/OccupancyGrid`, or of an update.
    ///
    /// 0 to 99 weigh the free weight plus that value, -1 is unknown, and the rest are blocked.
    /// Rows of `data` start `row_stride` items apart; 0 is packed.
    pub fn write_occupancy(
        &mut self,
        area: Rect,
        data: &[i8],
        row_stride: usize,
        options: LoadOptions,
    ) -> Result<()> {
        let weights = options.occupancy_weights()?;
        let stride = self.layout().check_raster(area, data.len(), row_stride)?;
        let weight = |value: i8| weights[usize::from(value.cast_unsigned())];
        self.edit_from_rows(area, |row| &data[row * stride..], weight);
        Ok(())
    }

    /// Sets the weights of `area` from the bytes of a Nav2 costmap.
    ///
    /// 0 to 252 weigh the free weight plus that cost, 253 and 254 are blocked, and 255 is unknown.
    /// Rows of `costs` start `row_stride` items apart; 0 is packed.
    pub fn write_costmap(
        &mut self,
        area: Rect,
        costs: &[u8],
        row_stride: usize,
        options: LoadOptions,
    ) -> Result<()> {
        self.write_bytes(area, costs, row_stride, &options.costmap_weights()?)
    }
}
