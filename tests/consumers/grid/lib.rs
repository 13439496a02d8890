//! A program written against the first release of `grundy-grid`. It must keep working as it is.

#![cfg(test)]

use grundy_grid::{Budget, Cell, Game, Outcome, Periodicity, Player, Region, Result, SolveOptions};

#[test]
fn a_partizan_game_and_an_impartial_one() -> Result<()> {
    let budget = Budget::default();
    let game = Game::partizan("2,0 0,1".parse()?, "1,0 0,2".parse()?)?;
    assert_eq!(*game.count(&Region::new(1..=30, 1..=30)?, Player::First, &budget)?.wins(), 500);
    let Periodicity::Periodic(period) = game.periodicity(&budget)? else { panic!("no period") };
    assert_eq!(period.length(), [3, 3]);
    let second = SolveOptions::default().with_turn(Player::Second);
    let solution = game.solve(Cell::new(7, 11), &second, &budget)?;
    assert_eq!(
        (solution.outcome(), solution.winning_moves()),
        (Outcome::Win, &[Cell::new(7, 9)][..])
    );

    let wythoff = Game::impartial("k,0 0,k k,k".parse()?)?;
    assert_eq!(wythoff.part(Cell::new(70, 70), &budget)?.value(), 54);
    Ok(())
}
