//! The parts of a sum. Each has a move to every smaller value.

#![no_main]

use fuzz::{answer, budget};
use grundy::sum::Position;
use grundy::{Nimber, Part};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(position) = answer(text.parse::<Position>()) else { return };
    if let Some(part) = answer(position.solve(&budget()))
        && let Some(found) = answer(part.move_to(Nimber::ZERO))
    {
        assert_eq!(found.is_some(), part.value() != 0);
    }
});
