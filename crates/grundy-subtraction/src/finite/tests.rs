use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use grundy_core::ErrorKind;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const SEQUENCES: [Sequence; 3] = [Sequence::Values, Sequence::Outcomes, Sequence::MisereOutcomes];

fn set(moves: &[u64]) -> Moves {
    Moves::new(moves.iter().map(|&s| s..=s))
}

fn plain(moves: &Moves, sequence: Sequence, last: u64) -> Vec<u64> {
    let mut terms: Vec<u64> = Vec::new();
    for heap in 0..=last {
        let legal = moves.iter().take_while(|&s| s <= heap);
        let options: Vec<u64> = legal.map(|s| terms[(heap - s) as usize]).collect();
        terms.push(match sequence {
            Sequence::Values => (0..).find(|value| !options.contains(value)).unwrap(),
            Sequence::Outcomes => options.contains(&0).into(),
            _ => (options.is_empty() || options.contains(&0)).into(),
        });
    }
    terms
}

/// The preperiod and period that a window within `terms` proves.
fn plain_period(terms: &[u64], window: usize) -> Option<(u64, u64)> {
    let start = terms.len().checked_sub(window)?;
    let period = (1..=start).find(|p| terms[start - p..][..window] == terms[start..])?;
    let preperiod = (0..start - period).rfind(|&n| terms[n] != terms[n + period]);
    Some((preperiod.map_or(0, |n| n as u64 + 1), period as u64))
}

fn ask(moves: &Moves, sequence: Sequence, last: u64) -> Periodicity {
    let query = PeriodQuery::default().with_sequence(sequence).with_limit(last);
    periodicity(moves, &query, &Budget::default()).unwrap()
}

fn agrees_with_the_plain_search(moves: &Moves, last: u64) {
    for sequence in SEQUENCES {
        let terms = plain(moves, sequence, last);
        let expected = plain_period(&terms, moves.most().unwrap() as usize);
        match ask(moves, sequence, last) {
            Periodicity::Periodic(period) if period.method() == ONE_RANGE && expected.is_none() => {
            }
            Periodicity::Periodic(period) => {
                assert_eq!(Some((period.preperiod(), period.length())), expected, "{sequence:?}");
                let block = period.block().unwrap_or_default().iter().map(|&term| u64::from(term));
                assert!(block.zip(&terms[period.preperiod() as usize..]).all(|(a, &b)| a == b));
                // One heap fewer than the proof needs must not prove it.
                let needed = period.preperiod() + period.length() + moves.most().unwrap() - 1;
                assert_eq!(ask(moves, sequence, needed).period(), Some(&period));
                let short = ask(moves, sequence, needed - 1);
                assert!(short.period().is_none() || period.method() == ONE_RANGE);
            }
            Periodicity::Unknown(unknown) => {
                assert_eq!((expected, unknown.searched()), (None, last), "{sequence:?}");
                let seen = Pattern::find(last + 1, |n| terms[n as usize], &Budget::default());
                assert_eq!(unknown.observed(), seen.unwrap(), "{sequence:?}");
            }
            other => panic!("{other:?}"),
        }
    }
    let heaps: Vec<u64> = (0..=last).collect();
    let values = values_at(moves, &heaps, &Budget::default()).unwrap();
    assert_eq!(values, plain(moves, Sequence::Values, last));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn few_moves(moves in prop::collection::vec(1..50u64, 1..10), last in 0..1500u64) {
        agrees_with_the_plain_search(&set(&moves), last);
    }

    #[test]
    fn multiples_and_short_limits(
        moves in prop::collection::vec(1..14u64, 1..5),
        scale in 1..6u64,
        last in 0..120u64,
    ) {
        let moves: Vec<u64> = moves.iter().map(|s| s * scale).collect();
        agrees_with_the_plain_search(&set(&moves), last);
    }

    #[test]
    fn wide_runs(runs in prop::collection::vec((1..150u64, 0..70u64), 1..4), last in 0..900u64) {
        let moves = Moves::new(runs.iter().map(|&(first, more)| first..=first + more));
        agrees_with_the_plain_search(&moves, last);
    }
}

#[test]
fn known_periods() {
    for (moves, sequence, preperiod, length) in [
        (set(&[2, 4, 7]), Sequence::Values, 8, 3),
        (set(&[1, 1000]), Sequence::Values, 0, 1001),
        (set(&[1, 300_000]), Sequence::Values, 0, 300_001),
        (set(&[6, 197, 203, 400]), Sequence::Values, 3_258_023, 40_809),
        (set(&[6, 197, 203, 400]), Sequence::MisereOutcomes, 0, 40_809),
        (set(&[2 << 40, 4 << 40, 7 << 40]), Sequence::Values, 8 << 40, 3 << 40),
        (Moves::new([1..=100_000, 250_000..=250_000]), Sequence::Values, 0, 100_001),
    ] {
        let query = PeriodQuery::default().with_sequence(sequence);
        let found = periodicity(&moves, &query, &Budget::default().with_memory(64 << 20)).unwrap();
        let period = found.period().unwrap();
        assert_eq!((period.preperiod(), period.length()), (preperiod, length), "{moves}");
    }
}

#[test]
fn a_huge_move_needs_no_window() {
    let found = periodicity(&set(&[1, u64::MAX]), &PeriodQuery::default(), &Budget::default());
    let Ok(Periodicity::Unknown(unknown)) = found else { panic!("{found:?}") };
    assert_eq!(unknown.observed(), Some(Pattern::seen(0, 2)));
    let wide = Moves::new([1..=1 << 40, 3 << 40..=3 << 40]);
    assert_eq!(ask(&wide, Sequence::Values, 100).status(), "unknown");
    let far = values_at(&set(&[1, 4]), &[u64::MAX], &Budget::default());
    assert_eq!(far.unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_search_resumes_from_any_stage() {
    let moves = set(&[2, 8, 25, 33]);
    for last in [759, 760, 800, 5000] {
        let folder = tempfile::tempdir().unwrap();
        let query = PeriodQuery::default().with_limit(last);
        let mut stops = 0;
        let resumed = loop {
            let reports = AtomicU64::new(0);
            let budget = Budget::default().with_checkpoint(folder.path().join("saved"));
            let budget = budget.with_progress(move |_| match reports.fetch_add(1, Relaxed) {
                ..2 => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            });
            match periodicity(&moves, &query, &budget) {
                Ok(found) => break found,
                Err(error) => assert_eq!(error.kind(), ErrorKind::Cancelled),
            }
            stops += 1;
        };
        assert!(stops > 1);
        assert_eq!(resumed, ask(&moves, Sequence::Values, last));
    }
}
