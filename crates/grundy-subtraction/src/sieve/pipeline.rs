//! All the values, one plane at a time.
//!
//! The heaps of value `v` are a greedy sieve over those with no smaller value: take each in turn,
//! unless a move leads to one already taken. A plane is the bitmap of those heaps. Each thread
//! sieves a plane of its own, and follows the plane before it from tile to tile.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use grundy_core::Result;
use grundy_core::internal::Meter;

use super::crew::Crew;
use super::kernel::{Job, Lanes, Plane, bitmap};
use super::plan::{BLOCK, Plan};
use super::saved::{Saved, Saver};
use super::tally::{Class, Span};
use super::window::Window;

/// A stretch of heaps, which one plane at a time may work on.
struct Tile<'a> {
    /// The value whose plane comes next.
    turn: AtomicU64,
    state: Mutex<TileState<'a>>,
}

struct TileState<'a> {
    first: u64,
    /// The heaps that have a value. Zero pages make a free start.
    taken: &'a mut [u64],
    /// How many have none yet.
    left: u64,
    /// Bit `j` of each value is in slice `j`. There are none if no table is wanted.
    slices: Vec<&'a mut [u64]>,
}

impl TileState<'_> {
    /// Makes a candidate of each heap under `end` that has no value yet.
    fn offer(&self, window: &mut Window<'_>, value: u64, end: u64) {
        if value == 0 {
            // Reading pages that were never written would fault them twice.
            return window.offer(self.first, 0..end);
        }
        window.tile().iter_mut().zip(&*self.taken).for_each(|(word, taken)| *word = !taken);
        window.clip(self.first, end);
    }
}

/// Gives `value` to the heaps of `members`.
struct Assign<'a, 't> {
    tile: &'a mut TileState<'t>,
    members: &'a [u64],
    value: u64,
    class: &'a mut Class,
    span: Span,
}

impl Job for Assign<'_, '_> {
    #[inline(always)]
    fn run<L: Lanes>(self, _: L) {
        let Self { tile, members, value, class, span } = self;
        let count = class.add_bits(span, tile.first, members);
        if count == 0 {
            return;
        }
        tile.left = tile.left.saturating_sub(count);
        let slices = tile.slices.iter_mut().enumerate().filter(|(bit, _)| value >> bit & 1 == 1);
        for target in slices.map(|(_, slice)| slice).chain([&mut tile.taken]) {
            target.iter_mut().zip(members).for_each(|(word, members)| *word |= members);
        }
    }
}

/// One run of the sieve.
pub(super) struct Pipeline<'a> {
    pub(super) plan: &'a Plan,
    pub(super) span: Span,
    pub(super) least_move: Option<u64>,
    /// The run is given up if there are more values than this.
    pub(super) most_values: u64,
    pub(super) meter: &'a Meter,
}

impl Pipeline<'_> {
    /// The class of each value, with the table in `slices`; `None` if there are too many values.
    pub(super) fn run(&self, slices: &mut [Vec<u64>], saved: &Saved) -> Result<Option<Vec<Class>>> {
        let tuning = self.plan.tuning;
        let mut taken = bitmap(tuning.words(self.span.last))?;
        let mut slices: Vec<_> =
            slices.iter_mut().map(|slice| slice.chunks_mut(tuning.tile_words())).collect();
        let tiles = taken.chunks_mut(tuning.tile_words()).zip((0..).step_by(tuning.tile as usize));
        let tiles = tiles.map(|(taken, first)| {
            let left = tuning.tile.min(self.span.last + 1 - first);
            let slices = slices.iter_mut().flat_map(Iterator::next).collect();
            Tile { turn: 0.into(), state: Mutex::new(TileState { first, taken, left, slices }) }
        });
        let tiles: Vec<Tile<'_>> = tiles.collect();
        // No heap has this value, or any above it.
        let end = AtomicU64::new(self.most_values);
        let paired = self.least_move.filter(|&least| least < BLOCK);
        let found = Crew::run(tuning.threads, |crew, index| {
            let plane = self.plan.plane(self.span.last)?;
            let window = Window::new(self.plan);
            let mut worker = Worker {
                job: self,
                tiles: &tiles,
                crew,
                plane,
                window,
                paired,
                classes: Vec::new(),
            };
            for round in (index as u64..).step_by(tuning.threads) {
                let value = round + u64::from(paired.is_some() && round > 0);
                if value >= end.load(Ordering::Relaxed) {
                    break;
                }
                let Some(left) = worker.sieve(value, &end, saved.saver(value))? else { break };
                if left == 0 {
                    end.fetch_min(value + 1, Ordering::Relaxed);
                }
            }
            Ok(worker.classes)
        })?;
        let mut found: Vec<_> =
            found.into_iter().flatten().filter(|(_, class)| class.record.is_some()).collect();
        found.sort_unstable_by_key(|&(value, _)| value);
        let complete = tiles
            .into_iter()
            .all(|tile| tile.state.into_inner().is_ok_and(|state| state.left == 0));
        Ok(complete.then(|| found.into_iter().map(|(_, class)| class).collect()))
    }
}

struct Worker<'a, 't> {
    job: &'a Pipeline<'a>,
    tiles: &'a [Tile<'t>],
    crew: &'a Crew,
    /// The plane in hand, from its first tile with a candidate: no move need look further back.
    plane: Plane,
    window: Window<'a>,
    /// The least move, where the plane of 1 is made with the plane of 0. By Ferguson's pairing, a
    /// heap has value 1 exactly when that move leads to value 0.
    paired: Option<u64>,
    classes: Vec<(u64, Class)>,
}

impl Worker<'_, '_> {
    /// Sieves one plane, and returns how many heaps are left; `None` if the run is over.
    fn sieve(&mut self, value: u64, end: &AtomicU64, mut saver: Saver<'_>) -> Result<Option<u64>> {
        let Pipeline { plan, span, meter, .. } = *self.job;
        let shift = self.paired.filter(|_| value == 0);
        let (mut class, mut partner) = (Class::default(), Class::default());
        let mut left = 0;
        self.plane.truncate(plan.margin());
        for tile in self.tiles {
            let my_turn = || tile.turn.load(Ordering::Acquire) == value;
            if !self.crew.wait(|| my_turn() || value >= end.load(Ordering::Relaxed)) || !my_turn() {
                return Ok(None);
            }
            let mut state = tile.state.lock().unwrap_or_else(PoisonError::into_inner);
            let before = state.left;
            if before > 0 || class.record.is_some() {
                let (first, past) = (state.first, self.plane.words());
                if saver.restore(first, self.window.tile())? {
                    self.window.recall(past);
                } else {
                    state.offer(&mut self.window, value, span.last + 1);
                    self.window.strike_far(past, past.len());
                    self.window.finish(past);
                }
                self.plane.extend(self.window.tile());
                saver.save(first, self.window.tile())?;
                plan.tuning.isa.run(Assign {
                    tile: &mut state,
                    members: self.window.tile(),
                    value,
                    class: &mut class,
                    span,
                });
                if let Some(heaps) = shift {
                    self.window.shift(heaps);
                    self.window.clip(first, span.last + 1);
                    plan.tuning.isa.run(Assign {
                        tile: &mut state,
                        members: self.window.tile(),
                        value: 1,
                        class: &mut partner,
                        span,
                    });
                }
                meter.advance(before - state.left)?;
            }
            left += state.left;
            drop(state);
            tile.turn.store(value + 1 + u64::from(shift.is_some()), Ordering::Release);
        }
        saver.flush()?;
        self.classes.extend([(value, class), (1, partner)]);
        Ok(Some(left))
    }
}
