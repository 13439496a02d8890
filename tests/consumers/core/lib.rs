//! A program written against the first release of `grundy-core`. It must keep working as it is.

#![cfg(test)]

use std::ops::ControlFlow;

use grundy_core::{
    Budget, Error, ErrorKind, Natural, Nimber, Options, Outcome, Result, Ruleset, Search, Sum, mex,
};

struct Splitting;

impl Ruleset for Splitting {
    type Position = u32;

    fn options(&self, &heap: &u32, options: &mut Options<u32>) {
        (1..heap.div_ceil(2)).for_each(|part| options.push_sum([part, heap - part]));
    }
}

#[test]
fn a_game_of_our_own_joins_a_sum() -> Result<()> {
    let budget = Budget::default()
        .with_memory(1 << 26)
        .with_threads(1)
        .with_progress(|_| ControlFlow::Continue(()));
    let solved = Search::new(Splitting, &budget).solve(&13)?;
    assert_eq!(solved.value(), mex(solved.options().map(|(_, value)| value)));
    let sum = Sum::new().with(solved).with(Nimber::new(1));
    assert_eq!((sum.value().get(), sum.outcome()), (2, Outcome::Win));
    assert_eq!(sum.winning_moves()?[0].part, 0);
    assert_eq!("2^64".parse::<Natural>()?.to_u128(), Some(1 << 64));

    let stopped = Search::new(Splitting, &budget.with_work(10)).value(&99).unwrap_err();
    assert_eq!(Error::from(stopped).kind(), ErrorKind::Limit);
    Ok(())
}
