//! The choice between tabulating every heap and going through a proved period.

use std::ops::RangeInclusive;

use grundy_core::heap::{HeapGame, Period, PeriodQuery, Sequence, Values};
use grundy_core::internal::{Journal, Table};
use grundy_core::{Budget, Error, ErrorKind, Result};

use crate::moves::Moves;
use crate::set::Shape;
use crate::{SubtractionSet, all_but, finite, infinite, sieve};

/// Up to this heap, a sieve of few moves is over before a search for a period would be.
const NEAR: u64 = 1 << 20;
/// The same for sets that have a fixed share of all amounts.
const NEAR_IF_DENSE: u64 = 1 << 13;
/// The last heap of the glance at an infinite set that comes before a long sieve.
const GLANCE: u64 = 1 << 14;
/// The last heap and the work of the search for an infinite set's period, before a far heap is
/// refused.
const LAST_RESORT: (u64, u64) = (1 << 20, 1_500_000_000);

/// `result`, or if that is a refusal at a limit, what `instead` makes of it.
pub(super) fn or_past_limit<T>(
    result: Result<T>,
    instead: impl FnOnce(Error) -> Result<T>,
) -> Result<T> {
    match result {
        Err(error) if error.kind() == ErrorKind::Limit => instead(error),
        other => other,
    }
}

impl SubtractionSet {
    /// Answers for the heaps up to `last`, which is `None` past 64 bits.
    ///
    /// A search for a period comes first only if it costs a small share of the table. A longer
    /// one follows if the table is refused.
    pub(super) fn route<T>(
        &self,
        what: &str,
        last: Option<u64>,
        sequence: Sequence,
        budget: &Budget,
        by_table: impl FnOnce(u64) -> Result<T>,
        by_period: impl Fn(Period, &Budget) -> Result<T>,
    ) -> Result<T> {
        let side = &budget.without_checkpoint();
        let query = PeriodQuery::default().with_sequence(sequence);
        let find = |query: PeriodQuery, budget: &Budget| {
            let found = self.periodicity(&query, budget).map(|found| found.period().cloned());
            or_past_limit(found, |_| Ok(None))
        };
        let refusal = match self.check_reach(last, budget) {
            Ok(last) => {
                let glance = self.glance(last).map(|limit| find(query.with_limit(limit), side));
                if let Some(period) = glance.transpose()?.flatten()
                    && let Some(answer) =
                        or_past_limit(by_period(period, side).map(Some), |_| Ok(None))?
                {
                    return self.claim(what, last, budget).map(|()| answer);
                }
                match by_table(last) {
                    Err(error) if error.kind() == ErrorKind::Limit => error,
                    answer => return answer,
                }
            }
            Err(error) => self.claim(what, last.unwrap_or(u64::MAX), budget).map(|()| error)?,
        };
        let limited = |limit: u64, work| {
            let budget = side.clone().with_work(budget.work().unwrap_or(work));
            find(query.with_limit(limit.min(last.unwrap_or(u64::MAX))), &budget)
        };
        let period = if self.sequences().is_empty() {
            limited(u64::MAX, grundy_core::internal::MINUTE)?
        } else {
            limited(LAST_RESORT.0, LAST_RESORT.1)?
        };
        if let Some(period) = period {
            return by_period(period, side);
        }
        let why = match infinite::aperiodic::proof(self, sequence) {
            Some(_) => "this game has no period",
            None => "no period is proved",
        };
        let error = Error::limit(format!("{}, and {why} to shorten the work", refusal.message()));
        Err(error.with_help(refusal.help().unwrap_or("ask about smaller heaps")))
    }

    /// Work that is too short to save must still refuse the checkpoint of another job.
    pub(super) fn claim(&self, what: &str, last: u64, budget: &Budget) -> Result<()> {
        Journal::open(budget, &format!("{what} of {self} to heap {last}, by a period")).map(drop)
    }

    fn check_reach(&self, last: Option<u64>, budget: &Budget) -> Result<u64> {
        let last = last.ok_or_else(|| Error::limit("the heap is too large for a table"))?;
        match self.shape {
            Shape::AllBut(_) => all_but::check_reach(last, budget)?,
            Shape::Union { .. } => sieve::check_reach(last, budget)?,
        }
        Ok(last)
    }

    /// How far to look for a period before tabulating the heaps up to `last`, if at all.
    fn glance(&self, last: u64) -> Option<u64> {
        let sparse = self.sequences().iter().all(|part| part.terms.is_sparse());
        match (&self.shape, self.as_finite().and_then(Moves::most)) {
            (_, Some(most)) => Some(last / 128).filter(|&limit| last > NEAR && most < limit),
            (Shape::Union { .. }, _) if sparse => (last > NEAR).then(|| (last >> 10).min(GLANCE)),
            _ => (last > NEAR_IF_DENSE).then_some(last / 8),
        }
    }

    /// The values of `heaps`, from every heap before them.
    pub(super) fn near_values(
        &self,
        heaps: RangeInclusive<u64>,
        budget: &Budget,
    ) -> Result<Values> {
        let last = *heaps.end();
        let Shape::AllBut(excluded) = &self.shape else {
            return sieve::values(&self.moves(last, budget)?, heaps, budget);
        };
        self.claim("the values", last, budget)?;
        Ok(Values::listed(heaps, 0, all_but::table(excluded, last, budget)?, all_but::METHOD))
    }

    /// The values of the preperiod and one period.
    pub(super) fn first_block(&self, period: &Period, budget: &Budget) -> Result<Table> {
        let last = block_end(period);
        match &self.shape {
            Shape::AllBut(excluded) => all_but::table(excluded, last, budget),
            Shape::Union { .. } => sieve::table(&self.moves(last, budget)?, last, budget),
        }
    }
}

/// The last heap of the first period.
pub(super) fn block_end(period: &Period) -> u64 {
    period.preperiod().saturating_add(period.length() - 1)
}

/// The values of a few heaps of a finite set, where a table of all before them would not fit.
pub(super) struct Sample {
    heaps: Vec<u64>,
    values: Vec<u64>,
}

impl Sample {
    pub(super) fn new(moves: &Moves, mut heaps: Vec<u64>, budget: &Budget) -> Result<Self> {
        heaps.sort_unstable();
        heaps.dedup();
        let budget = budget.less_memory(16 * heaps.len() as u64);
        Ok(Self { values: finite::values_at(moves, &heaps, &budget)?, heaps })
    }

    pub(super) fn get(&self, heap: u64) -> Option<u64> {
        self.heaps.binary_search(&heap).ok().map(|index| self.values[index])
    }

    pub(super) fn method(period: Option<&Period>) -> String {
        period.map_or("mex rule, in a sliding window".into(), |period| {
            format!("proved period: {}", period.method())
        })
    }
}
