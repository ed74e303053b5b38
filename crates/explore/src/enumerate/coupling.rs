//! Shows cheaply that two boards of a cluster are in one component.
//!
//! Push the cars of both the same ways, again and again, as if tilting both boards. A car that runs into
//! an obstacle forgets where it came from, so boards that moves connect soon become the same board. This
//! is a coupling of random walks. Boards that do not meet may still be connected.

use crate::cars::{Cars, CellSet, FIRST_COLUMN};
use crate::retrograde::Peak;

/// Five times as many tilts spare only 2% of the searches that follow.
const TILTS: u64 = 200;
const PUSHES_PER_TILT: usize = 3;

/// The `peaks` of one cluster, without those that met an earlier one, or follow the last that may be minimal.
pub fn unconnected(peaks: &[Peak], floor: CellSet) -> Vec<&Peak> {
    let mut walks: Vec<(&Peak, Cars)> = peaks.iter().map(|peak| (peak, peak.cars)).collect();
    for tilt in 1..=TILTS {
        walks.truncate(walks.iter().rposition(|(peak, _)| peak.needs_open_rows).map_or(0, |last| last + 1));
        if walks.len() < 2 {
            break;
        }
        let random =
            tilt.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let (rows, columns) = ((random & FIRST_COLUMN) * 0xff, (random >> 57) * FIRST_COLUMN);
        let mut kept = 0;
        for index in 0..walks.len() {
            let (peak, mut cars) = walks[index];
            (0..PUSHES_PER_TILT).for_each(|_| cars.push(floor, [rows, columns]));
            if walks[..kept].iter().all(|&(_, earlier)| earlier != cars) {
                walks[kept] = (peak, cars);
                kept += 1;
            }
        }
        walks.truncate(kept);
    }
    walks.into_iter().map(|(peak, _)| peak).collect()
}
