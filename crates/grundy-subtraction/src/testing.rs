//! What the tests of rules and games share.

use grundy_core::heap::Sequence;
use grundy_core::{Nimber, mex};
use proptest::test_runner::{Config, RngSeed};

use crate::SubtractionSet;

pub(crate) const SEQUENCES: [Sequence; 3] =
    [Sequence::Values, Sequence::Outcomes, Sequence::MisereOutcomes];

pub(crate) fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() }
}

pub(crate) fn set(rule: &str) -> SubtractionSet {
    rule.parse().unwrap_or_else(|error| panic!("{rule}: {error}"))
}

/// The terms for the heaps `0..=last`, straight from the definition.
pub(crate) fn plain(game: &SubtractionSet, sequence: Sequence, last: u64) -> Vec<u64> {
    let moves: Vec<u64> = (1..=last).filter(|&amount| game.contains(amount)).collect();
    let mut terms: Vec<u64> = Vec::new();
    for heap in 0..=last {
        let legal = &moves[..moves.partition_point(|&amount| amount <= heap)];
        let mut options = legal.iter().map(|amount| terms[(heap - amount) as usize]);
        terms.push(match sequence {
            Sequence::Values => mex(options.map(Nimber::new)).get(),
            Sequence::MisereOutcomes if legal.is_empty() => 1,
            _ => options.any(|term| term == 0).into(),
        });
    }
    terms
}
