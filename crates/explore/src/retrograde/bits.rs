//! Gathering and scattering bits under a mask, in hardware where the processor can.

/// Packs the bits of a word that a mask selects, and spreads packed bits over a mask.
#[derive(Clone, Copy)]
pub struct Shuffler<Extract, Deposit> {
    pub extract: Extract,
    pub deposit: Deposit,
}

/// A function of a word and a mask.
pub trait MaskFn: Fn(u64, u64) -> u64 + Copy {}
impl<F: Fn(u64, u64) -> u64 + Copy> MaskFn for F {}

/// What x86 calls `pext`.
pub fn extract(word: u64, mask: u64) -> u64 {
    super::ones(word & mask).fold(0, |packed, bit| packed | 1 << (mask & ((1 << bit) - 1)).count_ones())
}

/// What x86 calls `pdep`.
pub fn deposit(mut packed: u64, mut mask: u64) -> u64 {
    let mut word = 0;
    while packed != 0 && mask != 0 {
        word |= (packed & 1) << mask.trailing_zeros();
        packed >>= 1;
        mask &= mask - 1;
    }
    word
}
