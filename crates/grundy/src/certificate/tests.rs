//! The solvers and the checker share no code, so each tests the other.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::Certificate;
use crate::heap::{HeapGame, HeapRule, PeriodQuery, Sequence};
use crate::{Budget, ErrorKind};

const SEQUENCES: [Sequence; 3] = [Sequence::Values, Sequence::Outcomes, Sequence::MisereOutcomes];

fn issue(rule: &str, sequence: Sequence, limit: u64) -> Option<Value> {
    let (rule, budget): (HeapRule, _) = (rule.parse().unwrap(), Budget::default().with_threads(1));
    let query = PeriodQuery::default().with_sequence(sequence).with_limit(limit);
    let found = rule.periodicity(&query, &budget).unwrap();
    let certificate = Certificate::of_heap(&rule, sequence, &found, &budget).unwrap();
    assert_eq!(certificate.is_none(), found.status() == "unknown");
    certificate.map(|certificate| serde_json::from_str(&certificate.to_json()).unwrap())
}

fn is_valid(file: &Value) -> bool {
    let certificate: Certificate = file.to_string().parse().unwrap();
    certificate.check(&Budget::default()).unwrap().is_valid()
}

/// Claims that differ from a true one, each with a block that agrees with it.
fn alterations(file: &Value) -> Vec<Value> {
    let number = |field: &str| file[field].as_u64().unwrap();
    let (preperiod, period, saltus) = (number("preperiod"), number("period"), number("saltus"));
    let Some(block) = file["block"].as_array() else { return Vec::new() };
    let term = |heap: i64| {
        let (laps, place) = (heap.div_euclid(period as i64), heap.rem_euclid(period as i64));
        (block[place as usize].as_i64().unwrap() + laps * saltus as i64).max(0)
    };
    let claim = |shift: i64, period: u64, saltus: u64| {
        let mut file = file.clone();
        file["preperiod"] = json!(preperiod.checked_add_signed(shift)?);
        (file["period"], file["saltus"]) = (json!(period), json!(saltus));
        let block =
            (period <= 1000).then(|| (shift..shift + period as i64).map(term).collect::<Vec<_>>());
        file["block"] = json!(block);
        Some(file)
    };
    let mut changed_block = file.clone();
    changed_block["block"][block.len() - 1] = json!(term(period as i64 - 1) + 1);
    let claims = [
        claim(1, period, saltus),
        claim(-1, period, saltus),
        claim(0, 2 * period, 2 * saltus),
        claim(0, period + 1, saltus),
        claim(0, period - 1, saltus),
        claim(0, period / 2, saltus / 2),
        claim(0, period, saltus + 1),
        Some(changed_block),
    ];
    claims.into_iter().flatten().collect()
}

/// Checks every proof about `rule`, and returns their kinds.
fn holds_until_altered(rule: &str, sequences: &[Sequence], limit: u64) -> Vec<String> {
    let files = sequences.iter().filter_map(|&sequence| issue(rule, sequence, limit));
    let kind = |file: Value| {
        assert!(is_valid(&file), "{file}");
        if file["kind"] != "aperiodic" {
            alterations(&file).iter().for_each(|altered| assert!(!is_valid(altered), "{altered}"));
        }
        file["kind"].as_str().unwrap().to_owned()
    };
    files.map(kind).collect()
}

fn listed(moves: &[u64]) -> String {
    moves.iter().map(u64::to_string).collect::<Vec<_>>().join(",")
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn finite_sets(moves in prop::collection::vec(1..25u64, 1..6), scale in 1..4u64) {
        let moves: Vec<u64> = moves.iter().map(|s| s * scale).collect();
        prop_assert_eq!(holds_until_altered(&listed(&moves), &SEQUENCES, 1 << 20).len(), 3);
    }

    #[test]
    fn all_but_games(excluded in prop::collection::vec(1..22u64, 1..6)) {
        let rule = format!("allbut({})", listed(&excluded));
        prop_assert_eq!(holds_until_altered(&rule, &SEQUENCES, 1 << 20).len(), 3);
    }

    #[test]
    fn infinite_sets(
        moves in prop::collection::vec(1..9u64, 0..3),
        part in prop::sample::select(vec![
            "primes", "lucas", "powers(2)", "powers(3)", "2k", "2k+1", "3k", "3k+1", "4k+2", "5k+2",
            "2^k+1", "k^2+1", "2k^2+1", "k(k+1)+1", "3k,4k+1", "k*2^k+1",
        ]),
    ) {
        holds_until_altered(&format!("{},{part}", listed(&moves)), &SEQUENCES, 1024);
    }

    #[test]
    fn octal_games(code in "[04]\\.[0-7]{1,3}", unsplit in "0\\.[0-3]{1,6}") {
        holds_until_altered(&code, &SEQUENCES[..2], 1500);
        holds_until_altered(&unsplit, &SEQUENCES, 1500);
    }
}

#[test]
fn each_proof_has_its_kind() {
    for (kind, rules) in [
        ("window", &["2,4,7", "1..300,700", "4,6,11,12", "2e15,4e15,7e15"][..]),
        ("range", &["1", "3..7", "4,6,8", "1e18..2e18", "nim", "k+3"]),
        ("residues", &["powers(2)", "1,primes", "2,lucas", "2k", "2,3k+1", "1,3,1000000000001"]),
        ("all-but", &["allbut(2,3,5)", "allbut(1,4,19,20)"]),
        ("aperiodic", &["squares", "fibonacci", "factorials", "k^2+3k+2", "(2k+1)(3k+1)", "k^k"]),
        ("octal", &["0.31", "0.0", "0.303"]),
    ] {
        for rule in rules {
            assert_eq!(holds_until_altered(rule, &SEQUENCES, u64::MAX), [kind; 3], "{rule}");
        }
    }
}

#[test]
fn a_proof_does_not_carry_over_to_a_game_that_only_starts_alike() {
    for (rule, other) in [
        ("2,4,7", "2,4,8"),
        ("2,4,7", "kayles"),
        ("1..3", "1..3,1000"),
        ("powers(2)", "powers(2),3e18"),
        ("powers(2)", "1,2,k^2+999"),
        ("powers(2)", "1,2,4,8,16,k!+100"),
        ("1,primes", "1,primes,2^k+1000"),
        ("2,lucas", "2,lucas,1e9"),
        ("2k", "2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32"),
        ("nim", "1..1e18"),
        ("allbut(2,4)", "allbut(2,4,6)"),
        ("squares", "k^2+1"),
        ("squares", "squares,2k"),
        ("squares", "1,4,9"),
        ("(2k+1)(3k+1)", "(2k+1)^2"),
        ("fibonacci", "lucas"),
        ("kayles", "0.76"),
        ("kayles", "grundys-game"),
    ] {
        let mut file = issue(rule, Sequence::Values, 1 << 14).unwrap();
        file["rule"] = json!(other);
        assert!(!is_valid(&file), "{file}");
    }
}

#[test]
fn known_false_proofs_fail() {
    // Guy and Smith's test from heap 0, and a window that is one short.
    let start = json!({"format": 1, "sequence": "values", "saltus": 0});
    let zero =
        json!({"kind": "octal", "rule": "0.31", "preperiod": 0, "period": 2, "block": [0, 1]});
    let mut files = vec![zero];
    let values =
        "4,6,11,12".parse::<HeapRule>().unwrap().values(0..=200, &Budget::default()).unwrap();
    let values: Vec<u64> = values.iter().map(u64::from).collect();
    files.extend((0..16).map(|n| {
        json!({"kind": "window", "rule": "4,6,11,12", "preperiod": n, "period": 17, "block": values[n..n + 17]})
    }));
    for mut file in files {
        file.as_object_mut().unwrap().extend(start.as_object().unwrap().clone());
        assert!(!is_valid(&file), "{file}");
    }
}

#[test]
fn huge_claims_end_quickly() {
    for rule in ["2,4,7", "1..5", "powers(2)", "allbut(2,4)", "kayles"] {
        for field in ["preperiod", "period", "saltus", "last"] {
            let mut file = issue(rule, Sequence::Values, 1 << 14).unwrap();
            if file.get(field).is_none() {
                continue;
            }
            file[field] = json!(u64::MAX);
            if field == "period" {
                file["block"] = Value::Null;
            }
            match file.to_string().parse::<Certificate>().unwrap().check(&Budget::default()) {
                Ok(verdict) => assert!(!verdict.is_valid(), "{file}"),
                Err(error) => assert_eq!(error.kind(), ErrorKind::Limit, "{file}"),
            }
        }
    }
}
