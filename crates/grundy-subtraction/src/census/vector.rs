//! The census's two inner loops. They use only 16-byte vectors, which every x86-64 and AArch64
//! processor has: a step is rarely longer than that.
#![allow(unsafe_code)]

use crate::finite::Word;

/// The most heaps of one set that are computed together.
pub(super) const WIDTH: usize = 16;

/// Computes `steps` times `step` more values for each of several sets, as one bit each.
///
/// A row of `rows` is the index in `terms` of a set's next heap, then those of its `size` options.
/// `step` is at most [`WIDTH`] and every least move; up to [`WIDTH`] terms after the last are
/// overwritten. The sets take turns, so that none waits for its own last store.
pub(super) fn extend<W: Word>(
    terms: &mut [W],
    rows: &[usize],
    size: usize,
    step: usize,
    steps: usize,
) {
    let mut run = |extend: fn(&mut [W], &[usize], usize, usize, usize)| {
        extend(terms, rows, size, step, steps)
    };
    match size {
        2 => run(extend_unrolled::<W, 2>),
        3 => run(extend_unrolled::<W, 3>),
        4 => run(extend_unrolled::<W, 4>),
        5 => run(extend_unrolled::<W, 5>),
        6 => run(extend_unrolled::<W, 6>),
        7 => run(extend_unrolled::<W, 7>),
        _ => run(extend_unrolled::<W, 0>),
    }
}

/// `SIZE` is `size`, or 0 for a loop that is not unrolled.
fn extend_unrolled<W: Word, const SIZE: usize>(
    terms: &mut [W],
    rows: &[usize],
    size: usize,
    step: usize,
    steps: usize,
) {
    let size = if SIZE > 0 { SIZE } else { size };
    let reach = steps.checked_mul(step).and_then(|heaps| heaps.checked_add(WIDTH));
    let bound = reach.and_then(|reach| terms.len().checked_sub(reach)).expect("room for the steps");
    // An index past the bound makes the difference wrap, and so sets the top bit.
    let beyond = rows.iter().fold(0, |bits, &index| bits | index | bound.wrapping_sub(index));
    assert!(beyond <= usize::MAX / 2);
    let terms = terms.as_mut_ptr();
    for offset in (0..steps).map(|count| count * step) {
        let block =
            |index: usize| terms.wrapping_add(offset).wrapping_add(index).cast::<[W; WIDTH]>();
        for row in rows.chunks_exact(size + 1) {
            let mut seen = [W::from(0); WIDTH];
            for &option in &row[1..] {
                // SAFETY: the assertion above keeps every block inside `terms`.
                let options = unsafe { block(option).read() };
                seen = std::array::from_fn(|index| seen[index] | options[index]);
            }
            // SAFETY: as above, and `terms` is borrowed mutably.
            unsafe { block(row[0]).write(seen.map(W::mex)) };
        }
    }
}

/// Bit `i` is set where `a[i] == b[i]`.
#[inline(always)]
fn equal(a: &[u8; 16], b: &[u8; 16]) -> u16 {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_mm_cmpeq_epi8, _mm_movemask_epi8};
        let (a, b) = (bytemuck::cast(*a), bytemuck::cast(*b));
        // SAFETY: SSE2 is part of x86-64.
        unsafe { _mm_movemask_epi8(_mm_cmpeq_epi8(a, b)) as u16 }
    }
    #[cfg(not(target_arch = "x86_64"))]
    (0..16).fold(0, |bits, index| bits | u16::from(a[index] == b[index]) << index)
}

#[inline(always)]
fn vector(bytes: &[u8], start: usize) -> &[u8; 16] {
    bytes[start..start + 16].try_into().expect("16 bytes")
}

/// The preperiod and period of `terms[first..]`, if its last `window` terms occur earlier too.
/// At least [`WIDTH`] terms must lie before `first`.
pub(super) fn cycle<W: Word>(terms: &[W], first: usize, window: usize) -> Option<(usize, usize)> {
    const PROBES: usize = 8;
    let size = size_of::<W>();
    let bytes: &[u8] = bytemuck::cast_slice(terms);
    let (first, last) = (first * size, terms.len().checked_sub(window)? * size);
    // A few terms of the window rule out nearly every earlier place, 16 bytes at a time.
    let (mut shifted, mut wanted) = ([&bytes[..last]; PROBES], [[0; 16]; PROBES]);
    for index in 0..PROBES {
        let probe = index * (window - 1) / (PROBES - 1) * size;
        shifted[index] = &bytes[probe..][..last];
        wanted[index] = [bytes[last + probe]; 16];
    }
    let aligned = (0xffff / ((1u32 << size) - 1)) as u16;
    let mut end = last;
    while end > first {
        let start = end - 16;
        let mut places = aligned;
        for index in 0..PROBES {
            places &= equal(vector(shifted[index], start), &wanted[index]);
        }
        while places != 0 {
            let offset = places.ilog2() as usize;
            places ^= 1 << offset;
            if start + offset < first {
                return None;
            }
            let shift = last - (start + offset);
            let agreed = agreement(bytes, first, shift);
            if agreed <= start + offset {
                return Some(((agreed - first).div_ceil(size), shift / size));
            }
            // A window that is nearly periodic fails in the same term at many places, so that
            // term becomes a probe.
            let probe = agreed - 1 - (start + offset);
            shifted = std::array::from_fn(|index| shifted[index.saturating_sub(1)]);
            wanted = std::array::from_fn(|index| wanted[index.saturating_sub(1)]);
            (shifted[0], wanted[0]) = (&bytes[probe..][..last], [bytes[last + probe]; 16]);
            places &= equal(vector(shifted[0], start), &wanted[0]);
        }
        end = start;
    }
    None
}

/// The least index, from `first` on, after which `bytes` agree with those `shift` later.
#[inline(always)]
fn agreement(bytes: &[u8], first: usize, shift: usize) -> usize {
    let mut end = bytes.len() - shift;
    while end > first {
        end -= 16;
        let different = !equal(vector(bytes, end), vector(bytes, end + shift));
        if different != 0 {
            return first.max(end + different.ilog2() as usize + 1);
        }
    }
    first
}
