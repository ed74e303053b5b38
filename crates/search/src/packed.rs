//! The sums of `prices`, for all the columns of a small board at once and without a branch.
//!
//! A lane of seven cells has at most ten arrangements, so its prices fit one 16-byte register.
//! `wide` turns this into the vector instructions that every processor of the architecture has.

use wide::u8x16;

use crate::prices::Price;

/// A leaf's prices as bytes, with 255 for an unreachable arrangement.
pub(crate) type Packed = [u8; 16];

/// The highest price that compares truly as a byte: 255 exceeds it by more than this.
pub(crate) const MAX_PRICE: Price = 127;

pub(crate) fn pack(prices: &[Price]) -> Packed {
    std::array::from_fn(|index| prices[index].min(255) as u8)
}

/// The positions of the bits that are set.
#[inline(always)]
pub(crate) fn bits(mut set: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as usize % 16);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The sum of [`surcharge`](crate::prices::surcharge) over seven pairs, exact up to [`MAX_PRICE`].
#[inline(always)]
pub(crate) fn total_surcharge<'a>(pair: impl Fn(usize) -> (&'a Packed, &'a Packed)) -> u32 {
    let excess = |lane| {
        let (ours, theirs) = pair(lane);
        u8x16::new(*ours).saturating_sub(u8x16::new(*theirs))
    };
    reduce_each(excess, u8x16::max).into_iter().map(u32::from).sum()
}

/// Folds each of seven vectors to one byte. The other bytes of the result are 0.
///
/// Interleaving two vectors and combining the halves makes one vector that holds both, half folded.
/// Four rounds of that leave one byte of each.
#[inline(always)]
fn reduce_each(vector: impl Fn(usize) -> u8x16, combine: impl Fn(u8x16, u8x16) -> u8x16) -> [u8; 16] {
    let fold = |a, b| combine(u8x16::unpack_low(a, b), u8x16::unpack_high(a, b));
    let low = fold(fold(vector(0), vector(1)), fold(vector(2), vector(3)));
    let high = fold(fold(vector(4), vector(5)), fold(vector(6), u8x16::ZERO));
    fold(fold(low, high), u8x16::ZERO).to_array()
}
