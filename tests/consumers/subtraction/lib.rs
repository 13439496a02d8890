//! A program written against the first release of `grundy-subtraction`. It must keep working as it is.

#![cfg(test)]

use grundy_subtraction::{
    Budget, Census, Family, HeapGame, PeriodQuery, Periodicity, Play, Result, SolveOptions,
    SubtractionSet,
};

#[test]
fn values_periods_moves_and_a_census() -> Result<()> {
    let budget = Budget::default();
    let squares = SubtractionSet::family(Family::Squares)?;
    assert!(squares.values(0..=4, &budget)?.iter().eq([0, 1, 0, 1, 2]));
    assert_eq!(squares.summary(0..=10_000, &budget)?.zeros(), 579);
    assert_eq!(squares.records(25, &budget)?.heaps(), [0, 1, 4, 25].map(Some));
    assert!(squares.losing(9, Play::Misere, &budget)?.iter().eq([1, 3, 6, 8]));
    let found = squares.periodicity(&PeriodQuery::default().with_limit(100), &budget)?;
    assert!(matches!(found, Periodicity::Aperiodic(_)));

    let game: SubtractionSet = "2,4,7".parse()?;
    let period = game.period(&budget)?;
    assert_eq!((period.preperiod(), period.length(), period.saltus()), (8, 3, 0));
    let solution = game.solve(&[3], &SolveOptions::default().with_max_moves(5), &budget)?;
    assert_eq!(solution.winning_moves()[0].to, [1]);

    assert_eq!(Census::new(3, 50)?.summary(&budget)?.max_period(), 1105);
    Ok(())
}
