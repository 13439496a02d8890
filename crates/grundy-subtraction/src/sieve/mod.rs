//! The values of the heaps from 0 up, for any finite set of moves.

use std::ops::RangeInclusive;

use grundy_core::heap::{Losing, Records, Summary, Values};
use grundy_core::internal::{Table, memory};
use grundy_core::{Budget, Nimber, Play, Result, mex};

use crate::moves::Moves;

pub(crate) const METHOD: &str = "mex rule, by sieve";

/// Refuses a bound that no kernel could hold, before anyone lists the moves up to it.
pub(crate) fn check_reach(last: u64, budget: &Budget) -> Result<()> {
    memory::require(budget, last / 8, "the table")
}

/// The values of the heaps `0..=last`.
pub(crate) fn table(moves: &Moves, last: u64, budget: &Budget) -> Result<Table> {
    memory::require(budget, 4 * u128::from(last), "the table")?;
    let mut values: Vec<u32> = Vec::new();
    for heap in 0..=last {
        let options = moves.iter().take_while(|&s| s <= heap);
        let value = mex(options.map(|s| Nimber::new(values[(heap - s) as usize].into())));
        values.push(value.get() as u32);
    }
    Ok(Table::U32(values))
}

pub(crate) fn values(moves: &Moves, heaps: RangeInclusive<u64>, budget: &Budget) -> Result<Values> {
    let table = table(moves, *heaps.end(), budget)?;
    Ok(Values::listed(heaps, 0, table, METHOD))
}

pub(crate) fn summary(
    moves: &Moves,
    heaps: RangeInclusive<u64>,
    budget: &Budget,
) -> Result<Summary> {
    values(moves, heaps, budget)?.summary(budget)
}

pub(crate) fn records(moves: &Moves, last: u64, budget: &Budget) -> Result<Records> {
    values(moves, 0..=last, budget)?.records(budget)
}

pub(crate) fn losing(moves: &Moves, last: u64, play: Play, budget: &Budget) -> Result<Losing> {
    values(moves, 0..=last, budget)?.heaps_of(Nimber::new(play.is_misere().into()), budget)
}
