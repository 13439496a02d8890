//! The loops that vector instructions speed up. Each is written once, in safe code, and
//! compiled for every instruction set; the processor's own is chosen at run time.
#![allow(unsafe_code)]

use super::classes::Partner;

/// The heaps that [`Kernel::cover`] handles at once: as many as stay in registers.
pub(super) const LANES: usize = 128;

/// For each heap of a tile, all ones once it is covered.
pub(super) type Cover = [u16; LANES];

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kernel(Level);

#[derive(Clone, Copy, Debug)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Makes a method of [`Kernel`] from the portable function of the same name.
macro_rules! dispatch {
    ($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty) => {
        $(#[$doc])*
        pub(super) fn $name(self, $($argument: $type),*) -> $result {
            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2")]
            fn avx2($($argument: $type),*) -> $result {
                $name($($argument),*)
            }
            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx512bw")]
            fn avx512($($argument: $type),*) -> $result {
                $name($($argument),*)
            }
            match self.0 {
                Level::Portable => $name($($argument),*),
                #[cfg(target_arch = "x86_64")]
                // SAFETY: only `available` makes this level, and only where AVX2 is detected.
                Level::Avx2 => unsafe { avx2($($argument),*) },
                #[cfg(target_arch = "x86_64")]
                // SAFETY: only `available` makes this level, and only where AVX-512BW is detected.
                Level::Avx512 => unsafe { avx512($($argument),*) },
            }
        }
    };
}

impl Kernel {
    /// Every kernel that can run here, the fastest last.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        let levels = [
            Some(Level::Portable),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx2").then_some(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx512bw").then_some(Level::Avx512),
        ];
        levels.into_iter().flatten().map(Self)
    }

    pub(super) fn best() -> Self {
        Self::available().last().unwrap_or(Self(Level::Portable))
    }

    dispatch! {
        /// The first index at which `rising`, and `falling` read backwards, have the nim-sum
        /// `target`. They are equally long.
        fn find(rising: &[u16], falling: &[u16], target: u16) -> Option<usize>
    }

    dispatch! {
        /// Covers each heap of the tile at `first` to which a partner gives an option of value
        /// `target`. Returns how many partners it took to cover them all, if they did.
        fn cover(
            values: &[u16], first: usize, partners: &[Partner], target: u16, covered: &mut Cover
        ) -> Option<usize>
    }

    dispatch! {
        /// Covers the heaps of a tile that need no option of value `target`: those whose own value
        /// is no larger, and those that `exempt` covers.
        fn excuse(tile: &[u16; LANES], target: u16, exempt: &Cover) -> Cover
    }
}

#[inline(always)]
fn ones(holds: bool) -> u16 {
    u16::from(holds).wrapping_neg()
}

#[inline(always)]
fn find(rising: &[u16], falling: &[u16], target: u16) -> Option<usize> {
    const CHUNK: usize = 64;
    let chunks =
        rising.as_chunks::<CHUNK>().0.iter().zip(falling.as_rchunks::<CHUNK>().1.iter().rev());
    let mut clear = 0;
    for (low, high) in chunks {
        let mut any = 0;
        for index in 0..CHUNK {
            any |= ones(low[index] ^ high[CHUNK - 1 - index] == target);
        }
        if any != 0 {
            break;
        }
        clear += CHUNK;
    }
    let mut pairs = rising[clear..].iter().zip(falling[..falling.len() - clear].iter().rev());
    pairs.position(|(low, high)| low ^ high == target).map(|index| clear + index)
}

#[inline(always)]
fn cover(
    values: &[u16],
    first: usize,
    partners: &[Partner],
    target: u16,
    covered: &mut Cover,
) -> Option<usize> {
    /// The partners between two looks at whether the tile is done.
    const STRIDE: usize = 4;
    let mut lanes = *covered;
    let mut groups = partners.chunks(STRIDE);
    let mut used = 0;
    while lanes.iter().fold(u16::MAX, |all, lane| all & lane) != u16::MAX {
        let Some(group) = groups.next() else {
            *covered = lanes;
            return None;
        };
        for partner in group {
            let others = &values[first - partner.distance..][..LANES];
            let wanted = target ^ partner.value;
            for lane in 0..LANES {
                lanes[lane] |= ones(others[lane] == wanted);
            }
        }
        used += group.len();
    }
    Some(used)
}

#[inline(always)]
fn excuse(tile: &[u16; LANES], target: u16, exempt: &Cover) -> Cover {
    let mut covered = *exempt;
    for lane in 0..LANES {
        covered[lane] |= ones(tile[lane] <= target);
    }
    covered
}
