//! A program written against the first release of `grundy-octal`. It must keep working as it is.

#![cfg(test)]

use grundy_octal::{Budget, HeapGame, OctalGame, Result, SolveOptions};

#[test]
fn kayles_has_a_period_and_splitting_moves() -> Result<()> {
    let (kayles, budget): (OctalGame, _) = ("kayles".parse()?, Budget::default());
    assert_eq!(kayles.to_string(), "0.77");
    assert_eq!(kayles.period(&budget)?.length(), 12);
    assert!(kayles.values(0..=5, &budget)?.iter().eq([0, 1, 2, 3, 1, 4]));
    assert_eq!(
        kayles.solve(&[5], &SolveOptions::default(), &budget)?.winning_moves()[0].to,
        [2, 2]
    );
    Ok(())
}
