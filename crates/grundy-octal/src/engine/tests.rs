//! The engine against the definition, with no period to stop it.

use proptest::prelude::*;

use super::*;
use crate::tests::{any_game, config, game, plain_values};

/// Extends `values` to `count`, and returns the steps.
fn fill(engine: &mut Engine, values: &mut Vec<u16>, count: usize) -> u64 {
    let mut steps = 0;
    while values.len() < count {
        steps += engine.extend(values, count).unwrap();
    }
    steps
}

fn solve(game: &OctalGame, count: usize, threads: usize, kernel: Kernel) -> (Vec<u16>, u64) {
    let mut values = Vec::new();
    let steps =
        fill(&mut Engine::with_kernel(game, Play::Normal, threads, kernel), &mut values, count);
    (values, steps)
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn every_kernel_matches_the_definition(game in any_game(), count in 1..2500usize) {
        let expected = plain_values(&game, count);
        for kernel in Kernel::available() {
            prop_assert_eq!(&solve(&game, count, 1, kernel).0, &expected);
        }
    }
}

/// These games have late rare heaps, so guesses fail; in some the classes flip with the heap.
#[test]
fn wrong_guesses_are_put_right_alike_on_any_threads() {
    for code in ["0.376", "0.16", "0.56", "0.127", "0.106", "0.104", "0.6", "grundys-game"] {
        let (game, count) = (game(code), 30_000);
        let alone = solve(&game, count, 1, Kernel::best());
        assert!(alone.0 == plain_values(&game, count), "{code}");
        assert!(alone == solve(&game, count, 3, Kernel::best()), "{code}");
    }
}

#[test]
fn an_engine_that_forgets_goes_on_like_a_new_one() {
    let game = game("0.376");
    let (mut engine, mut values) = (Engine::new(&game, Play::Normal, 2), Vec::new());
    fill(&mut engine, &mut values, 60_000);
    engine.extend(&mut values, 90_000).unwrap();
    engine.forget();
    let mut resumed = values.clone();
    let steps = fill(&mut Engine::new(&game, Play::Normal, 1), &mut resumed, 90_000);
    assert_eq!(fill(&mut engine, &mut values, 90_000), steps);
    assert!(values == resumed);
}

#[test]
fn a_value_past_sixteen_bits_is_refused() {
    let every_value: Vec<u16> = (0..=u16::MAX).chain(std::iter::repeat_n(0, 70_000)).collect();
    let mut values = [&[0][..], &every_value].concat();
    let game = game("4.0");
    let stall = Engine::new(&game, Play::Normal, 1).extend(&mut values, usize::MAX);
    assert!(matches!(stall, Err(Stall::Overflow)));
}
