//! Counts progress and work against a budget.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{Budget, Error, Progress, Result};

/// The steps in about a minute: the default for an open-ended search.
pub const MINUTE: u64 = 60_000_000_000;

/// One task's progress, shared by its threads.
///
/// Every call reaches the budget's callback, so call it between batches: at least every 50 ms,
/// so that cancelling is prompt, and not much more often than every 50 µs.
#[derive(Debug)]
pub struct Meter {
    budget: Budget,
    unit: &'static str,
    total: Option<u64>,
    done: AtomicU64,
    limit: u64,
    spent: AtomicU64,
}

impl Meter {
    /// Counts `unit`s, a plural noun, up to `total`. Work is limited to a [`MINUTE`] unless the
    /// budget says otherwise.
    pub fn new(budget: &Budget, unit: &'static str, total: Option<u64>) -> Self {
        let limit = budget.work().unwrap_or(MINUTE);
        Self { budget: budget.clone(), unit, total, done: 0.into(), limit, spent: 0.into() }
    }

    /// Sets the limit on work for a budget that has none.
    #[must_use]
    pub fn with_default_work(mut self, steps: u64) -> Self {
        self.limit = self.budget.work().unwrap_or(steps);
        self
    }

    /// Reports `units` more as done. Fails only if the work is cancelled.
    pub fn advance(&self, units: u64) -> Result<()> {
        let done = self.done.fetch_add(units, Relaxed).saturating_add(units);
        let progress = Progress { unit: self.unit, done, total: self.total };
        if self.budget.report(progress).is_break() { Err(Error::cancelled()) } else { Ok(()) }
    }

    /// Counts `steps` of work, each very roughly a nanosecond. Fails past the limit, or if the
    /// work is cancelled.
    pub fn spend(&self, steps: u64) -> Result<()> {
        if self.spent.fetch_add(steps, Relaxed).saturating_add(steps) > self.limit {
            let message = format!("the search needs more than {} steps of work", self.limit);
            return Err(Error::limit(message).with_help("raise the limit on work (--max-work)"));
        }
        self.advance(0)
    }

    /// The steps that may still be spent.
    pub fn work_left(&self) -> u64 {
        self.limit.saturating_sub(self.spent.load(Relaxed))
    }
}
