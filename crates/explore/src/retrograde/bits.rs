//! Gathering and scattering bits under a mask, in hardware where the processor is quick at it.

use std::cell::Cell;

/// Packs the bits of a word that a mask selects, and spreads packed bits over a mask.
#[derive(Clone, Copy)]
pub struct BitOps<Extract, Deposit> {
    pub extract: Extract,
    pub deposit: Deposit,
}

impl<Extract: MaskFn, Deposit: MaskFn> BitOps<Extract, Deposit> {
    pub fn new(extract: Extract, deposit: Deposit) -> Self {
        Self { extract, deposit }
    }

    /// Packs the bits that each word's mask selects, end to end. Returns whether any of them is set.
    #[inline(always)]
    pub fn pack(self, words_and_masks: impl Iterator<Item = (u64, u64)>, packed: &mut [u64]) -> bool {
        let (mut length, mut partial, mut any) = (0, 0, 0);
        for (word, mask) in words_and_masks {
            let bits = (self.extract)(word, mask);
            let (index, offset) = (length / 64, length % 64);
            packed[index] = partial | bits << offset;
            length += mask.count_ones() as usize;
            partial = std::hint::select_unpredictable(
                length / 64 == index,
                packed[index],
                bits >> 1 >> (63 - offset),
            );
            any |= bits;
        }
        // A pattern runs on past the last board of its node, so unpacking reads a little too far.
        (packed[length / 64], packed[length / 64 + 1]) = (partial, 0);
        any != 0
    }
}

/// A function of a word and a mask.
pub trait MaskFn: Fn(u64, u64) -> u64 + Copy {}
impl<F: Fn(u64, u64) -> u64 + Copy> MaskFn for F {}

/// An inner loop, which is compiled once for each way to shuffle bits. Its `run` must be inlined.
pub trait Kernel {
    fn run(self, bit_ops: BitOps<impl MaskFn, impl MaskFn>);
}

/// Runs `kernel` with the best instructions that the processor has.
pub fn run_quickest(kernel: impl Kernel) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
    {
        #[allow(unsafe_code)]
        // SAFETY: the processor has every feature that the function is compiled for.
        return unsafe { run_with_avx2(kernel) };
    }
    ROUTES.with(|routes| run_in_software(kernel, routes));
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn run_with_avx2(kernel: impl Kernel) {
    use std::arch::x86_64::{_pdep_u64, _pext_u64};
    if !hardware_is_quick() {
        // A closure made here is compiled for this function's features.
        return ROUTES.with(|routes| run_in_software(kernel, routes));
    }
    kernel.run(BitOps::new(|word, mask| _pext_u64(word, mask), |bits, mask| _pdep_u64(bits, mask)));
}

#[inline(always)]
fn run_in_software(kernel: impl Kernel, routes: &Routes) {
    kernel.run(BitOps::new(
        #[inline(always)]
        |word, mask| routes.extract(word, mask),
        #[inline(always)]
        |bits, mask| routes.deposit(bits, mask),
    ));
}

/// Whether the processor's `pext` and `pdep` take a cycle or so. AMD's take hundreds before family 19h (Zen 3).
#[cfg(target_arch = "x86_64")]
fn hardware_is_quick() -> bool {
    static IS_QUICK: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        #[allow(unsafe_code, unused_unsafe)]
        // SAFETY: every x86-64 processor answers these two questions. Newer compilers need no `unsafe` here.
        let [vendor, version] = [0, 1].map(|question| unsafe { std::arch::x86_64::__cpuid(question) });
        let is_amd = [*b"Auth", *b"Hygo"].contains(&vendor.ebx.to_le_bytes());
        let family = (version.eax >> 8 & 0xf) + (version.eax >> 20 & 0xff);
        !is_amd || family >= 0x19
    });
    *IS_QUICK
}

/// How to pack the bits under a mask in six shifts, by 1, 2, 4 and so on.
///
/// A bit must go down by the number of gaps below it, and takes the shifts that add up to that.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Route {
    mask: u64,
    /// For each shift, the bits that take it, where they stand by then.
    movers: [u64; 6],
}

impl Route {
    #[cold]
    fn new(mask: u64) -> Self {
        let (mut standing, mut gaps) = (mask, !mask << 1);
        let movers = std::array::from_fn(|round| {
            let above_odd_gaps = (0..6).fold(gaps, |parity, power| parity ^ parity << (1 << power));
            let movers = standing & above_odd_gaps;
            standing = standing ^ movers | movers >> (1 << round);
            // Every second gap is left, for the next binary digit of the counts.
            gaps &= !above_odd_gaps;
            movers
        });
        Self { mask, movers }
    }
}

const ROUTE_BITS: u32 = 12;

/// The routes of the masks last used. The same few thousand masks come up again and again.
pub struct Routes(Box<[Cell<Route>; 1 << ROUTE_BITS]>);

thread_local! {
    /// They outlive an analysis, since a local search makes many small ones.
    pub static ROUTES: Routes = {
        let routes = vec![Cell::default(); 1 << ROUTE_BITS].try_into();
        Routes(routes.ok().expect("the length is right"))
    };
}

impl Routes {
    #[inline(always)]
    fn movers(&self, mask: u64) -> [u64; 6] {
        let slot = &self.0[(mask.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - ROUTE_BITS)) as usize];
        if slot.get().mask != mask {
            slot.set(Route::new(mask));
        }
        slot.get().movers
    }

    /// What x86 calls `pext`.
    #[inline(always)]
    pub fn extract(&self, word: u64, mask: u64) -> u64 {
        let shift =
            |word: u64, (round, movers): (usize, u64)| word & !movers | (word & movers) >> (1 << round);
        self.movers(mask).into_iter().enumerate().fold(word & mask, shift)
    }

    /// What x86 calls `pdep`.
    #[inline(always)]
    pub fn deposit(&self, packed: u64, mask: u64) -> u64 {
        let shift = |word: u64, (round, movers): (usize, u64)| word & !movers | word << (1 << round) & movers;
        self.movers(mask).into_iter().enumerate().rfold(packed, shift) & mask
    }
}

/// The positions of the set bits, from the lowest.
pub fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}
