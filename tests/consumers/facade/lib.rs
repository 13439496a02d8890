//! A program written against the first release of `grundy`. It must keep working as it is.

#![cfg(test)]

use grundy::certificate::Certificate;
use grundy::heap::{HeapGame, HeapRule, PeriodQuery, Sequence};
use grundy::sum::Position;
use grundy::{Result, Sum, machine_budget, picture};

#[test]
fn rule_text_certificates_sums_and_pictures() -> Result<()> {
    let (rule, budget): (HeapRule, _) = ("kayles".parse()?, machine_budget());
    let found = rule.periodicity(&PeriodQuery::default(), &budget)?;
    let proof = Certificate::of_heap(&rule, Sequence::Values, &found, &budget)?.unwrap();
    assert!(Certificate::from_json(&proof.to_json())?.check(&budget)?.is_valid());
    assert!(rule.compare(&"0.77".parse()?, 0..=100, &budget)?.agrees());

    let group = "gen(S3)".parse::<Position>()?.solve(&budget)?;
    assert_eq!(Sum::new().with(group).with(rule.part(7u64, &budget)?).value(), 1);

    let drawn = picture::values(&rule, &rule.values(0..=200, &budget)?, found.period(), &budget)?;
    assert!(drawn.svg()?.contains("</svg>"));
    Ok(())
}
