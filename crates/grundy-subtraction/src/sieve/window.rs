//! One thread's workbench: a tile of one plane, with the heaps just before it.

use std::ops::Range;

use super::kernel::{Job, Lanes};
use super::plan::{BLOCK_WORDS, Plan, Tier};

/// A tile that starts as candidates for a value, and ends as the heaps that have it.
pub(super) struct Window<'a> {
    plan: &'a Plan,
    words: Vec<u64>,
    /// Where the tile starts: after the history, and on a cache line.
    start: usize,
    clashes: u32,
    /// Scratch for the stretches of the tile that still have a candidate.
    live: Vec<Range<usize>>,
}

impl<'a> Window<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        let words = vec![0; plan.history + plan.tuning.tile_words() + 8];
        let start = plan.history + words.as_ptr().align_offset(64).min(8);
        Self { plan, words, start, clashes: 0, live: Vec::new() }
    }

    pub(super) fn tile(&mut self) -> &mut [u64] {
        &mut self.words[self.start..][..self.plan.tuning.tile_words()]
    }

    /// Makes every heap of `heaps` a candidate, in the tile whose first heap is `first`.
    pub(super) fn offer(&mut self, first: u64, heaps: Range<u64>) {
        self.tile().fill(u64::MAX);
        let words = self.tile().iter_mut().zip((first..heaps.start).step_by(64));
        words.for_each(|(word, start)| *word &= !below(heaps.start, start));
        self.clip(first, heaps.end);
    }

    /// Clears the heaps from `end` on, in the tile whose first heap is `first`.
    pub(super) fn clip(&mut self, first: u64, end: u64) {
        let inside = ((end - first) / 64) as usize;
        for (index, word) in self.tile().iter_mut().enumerate().skip(inside) {
            *word &= below(end, first + 64 * index as u64);
        }
    }

    /// Strikes the candidates that a far move joins to `plane`, in which the tile will stand at
    /// word `at`. The tiles just before it need not be there yet.
    pub(super) fn strike_far(&mut self, plane: &[u64], at: usize) {
        self.plan.tuning.isa.run(Far { tier: &self.plan.far, window: self, plane, at });
    }

    /// Applies every other move. `plane` now ends where the tile starts.
    pub(super) fn finish(&mut self, plane: &[u64]) {
        let Plan { tuning, recent, .. } = self.plan;
        tuning.isa.run(Far { tier: recent, window: self, plane, at: plane.len() });
        self.recall(plane);
        tuning.isa.run(Inside(self));
    }

    /// Copies in the heaps just before the tile, with which `plane` ends.
    pub(super) fn recall(&mut self, plane: &[u64]) {
        let history = &plane[plane.len() - self.plan.history..];
        self.words[self.start - history.len()..self.start].copy_from_slice(history);
    }

    /// Moves a finished tile up by `heaps`, a move shorter than a block.
    pub(super) fn shift(&mut self, heaps: u64) {
        let (words, bits) = (heaps as usize / 64, heaps % 64);
        let (start, len) = (self.start, self.plan.tuning.tile_words());
        let mut source = [0; BLOCK_WORDS + 1];
        for block in (start..start + len).step_by(BLOCK_WORDS).rev() {
            source.copy_from_slice(&self.words[block - words - 1..][..=BLOCK_WORDS]);
            for (word, pair) in self.words[block..].iter_mut().zip(source.windows(2)) {
                *word = pair[1] << bits | pair[0] >> 1 >> (63 - bits);
            }
        }
    }
}

/// The bits of the word that starts at heap `start` whose heaps are under `end`.
pub(super) fn below(end: u64, start: u64) -> u64 {
    if end >= start + 64 { u64::MAX } else { (1 << end.saturating_sub(start)) - 1 }
}

#[inline(always)]
fn any(words: &[u64]) -> bool {
    words.iter().fold(0, |any, word| any | word) != 0
}

/// Applies `tier` to the blocks of `out` that have a candidate: high values leave most without.
#[inline(always)]
fn strike_live<L: Lanes>(
    lanes: L,
    tier: &Tier,
    out: &mut [u64],
    source: &[u64],
    at: usize,
    blank: usize,
    live: &mut Vec<Range<usize>>,
) {
    if tier.is_empty() {
        return;
    }
    live.clear();
    for (index, block) in out.as_chunks::<BLOCK_WORDS>().0.iter().enumerate() {
        if any(block) {
            let words = index * BLOCK_WORDS..(index + 1) * BLOCK_WORDS;
            match live.last_mut() {
                Some(last) if last.end == words.start => last.end = words.end,
                _ => live.push(words),
            }
        }
    }
    for words in live {
        tier.strike(lanes, &mut out[words.clone()], source, at + words.start, blank);
    }
}

struct Far<'a, 'p> {
    window: &'a mut Window<'p>,
    tier: &'a Tier,
    plane: &'a [u64],
    at: usize,
}

impl Job for Far<'_, '_> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Window { plan, words, start, live, .. } = self.window;
        let tile = &mut words[*start..][..plan.tuning.tile_words()];
        strike_live(lanes, self.tier, tile, self.plane, self.at, plan.margin(), live);
    }
}

struct Inside<'a, 'p>(&'a mut Window<'p>);

impl Job for Inside<'_, '_> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Window { plan, words, start, clashes, live } = self.0;
        for strip in (*start..*start + plan.tuning.tile_words()).step_by(plan.strip_words) {
            let (before, rest) = words.split_at_mut(strip);
            strike_live(lanes, &plan.strip, &mut rest[..plan.strip_words], before, strip, 0, live);
            for block in (strip..strip + plan.strip_words).step_by(BLOCK_WORDS) {
                let (before, rest) = words.split_at_mut(block);
                if any(&rest[..BLOCK_WORDS]) {
                    plan.block.strike(lanes, &mut rest[..BLOCK_WORDS], before, block, 0);
                    plan.near.settle(lanes, words, block, clashes);
                }
            }
        }
    }
}
