//! Edge lists and DOT. A node is won exactly when it has a move to a lost one.

#![no_main]

use fuzz::{answer, budget};
use grundy::Outcome;
use grundy::matrix::GraphGame;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(game) = answer(GraphGame::read(bytes, &budget())) else { return };
    let Some(solution) = answer(game.solve(&budget())) else { return };
    for node in solution.nodes() {
        assert_eq!(node.outcome().is_win(), node.options().any(|to| to.outcome() == Outcome::Loss));
    }
});
