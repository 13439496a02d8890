//! Confirms a guessed block: every rare value below a heap's guess must be an option.

use super::classes::{Classes, Partner, Tally};
use super::cost;
use super::exact::Exact;
use super::kernel::{Cover, Kernel, LANES};
use crate::OctalGame;

/// The most witnesses that are kept, for all values together.
const MAX_WITNESSES: usize = 1 << 19;

/// A table whose values from `start` on are guesses.
pub(super) struct Block<'a> {
    pub(super) game: &'a OctalGame,
    pub(super) kernel: Kernel,
    pub(super) exact: &'a Exact<'a>,
    pub(super) tally: &'a Tally,
    pub(super) classes: Classes,
    pub(super) values: &'a [u16],
    pub(super) start: usize,
}

impl Block<'_> {
    /// The first heap that needs an option of value `target` and has none.
    ///
    /// `witnesses` are the partners that have given this value before. Each serves a whole tile of
    /// heaps in a few instructions. A heap that none serves is searched, and its split joins them.
    pub(super) fn first_lacking(
        &self,
        target: u16,
        witnesses: &mut Vec<Partner>,
        steps: &mut u64,
    ) -> Option<usize> {
        let Self { kernel, values, start, .. } = *self;
        let common = [start, start + 1].map(|heap| !self.classes.is_rare(heap, target));
        if common == [true; 2] {
            return None;
        }
        if witnesses.is_empty() {
            let alone = |distance| Partner { distance, value: 0 };
            witnesses.extend(self.game.shortening_takes().map(alone));
        }
        let exempt: Cover = std::array::from_fn(|lane| if common[lane % 2] { u16::MAX } else { 0 });
        for (first, tile) in (start..).step_by(LANES).zip(values[start..].as_chunks().0) {
            let mut covered = kernel.excuse(tile, target, &exempt);
            let used = kernel.cover(values, first, witnesses, target, &mut covered);
            *steps += cost::cover(used.unwrap_or(witnesses.len()));
            if used.is_some() {
                continue;
            }
            for lane in 0..LANES {
                if covered[lane] != 0 {
                    continue;
                }
                let Some(split) = self.exact.search(values, first + lane, target, 0, steps) else {
                    return Some(first + lane);
                };
                let Some(partner) = self.witness(split.take, split.parts, target) else { continue };
                if witnesses.len() < MAX_WITNESSES / self.tally.width() {
                    witnesses.push(partner);
                }
                if kernel.cover(values, first, &[partner], target, &mut covered).is_some() {
                    break;
                }
            }
        }
        None
    }

    /// A partner that is a legal move for every heap of this block and after it. The part with
    /// the scarcer value stays fixed, so that the other is often matched.
    fn witness(&self, take: usize, parts: [usize; 2], target: u16) -> Option<Partner> {
        // In Grundy's game, the heap twice the partner's must not be taken to have the value 0.
        let halves = self.game.is_unequal() && target == 0;
        let reach = if halves { self.start / 2 } else { self.start };
        let partners =
            parts.map(|part| Partner { distance: part + take, value: self.values[part] });
        let legal = partners.into_iter().filter(|partner| partner.distance < reach);
        legal.min_by_key(|partner| self.tally.count(partner.value))
    }
}
