//! A program written against the first release of `grundy-groups`. It must keep working as it is.

#![cfg(test)]

use grundy_groups::{Budget, Game, Group, Result, SmallGroup};

#[test]
fn both_games_and_the_structure() -> Result<()> {
    let (group, budget): (Group, _) = ("Z3 x S3".parse()?, Budget::default());
    assert_eq!(*group.order(), 18);
    assert_eq!(group.solve(Game::Dng, &budget)?.value(), 3);
    let start = group.solve(Game::Gen, &budget)?;
    assert_eq!(start.after(&start.winning_move()?.unwrap())?.value(), 0);

    let quaternions = SmallGroup::new(8, 4)?.group().structure(&budget)?;
    assert_eq!((quaternions.frattini().order(), quaternions.maximal_subgroups().count()), (2, 3));
    Ok(())
}
