//! Lists of moves, cells and regions. A count must agree with solving its one cell.

#![no_main]

use fuzz::{answer, budget, round_trip};
use grundy::grid::{Cell, Game, Moves, Player, Region, SolveOptions};

libfuzzer_sys::fuzz_target!(|text: &str| {
    round_trip::<Cell>(text);
    round_trip::<Region>(text);
    let (first, second) = text.split_once('|').unwrap_or((text, text));
    let (Some(first), Some(second)) = (round_trip::<Moves>(first), round_trip(second)) else {
        return;
    };
    let Some(game) = answer(Game::partizan(first, second)) else { return };
    let region = Region::new(9..=9, 7..=7).unwrap();
    if let Some(solution) = answer(game.solve(Cell::new(9, 7), &SolveOptions::default(), &budget()))
        && let Some(count) = answer(game.count(&region, Player::First, &budget()))
    {
        assert_eq!(*count.wins(), u64::from(solution.outcome().is_win()));
    }
});
