//! Proofs that an infinite set has no period, from the form of its rule.
//!
//! A move never joins two heaps of equal value, nor two losing heaps. With density 0 there are
//! infinitely many losing heaps, so there is no saltus, and a period p of any of the three
//! sequences would make a losing heap's successors by multiples of p losing too. A set with a
//! multiple of every p therefore has no period.

use grundy_core::heap::{Aperiodic, Sequence};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use crate::SubtractionSet;
use crate::terms::Terms;

const METHOD: &str = "theorem on sets of density 0 with a multiple of every number";

pub(crate) fn proof(set: &SubtractionSet, sequence: Sequence) -> Option<Aperiodic> {
    let parts = set.sequences();
    if !parts.iter().all(|part| part.terms.is_sparse()) {
        return None;
    }
    // If each part missed the multiples of some number, all would miss those of their product.
    let (name, why) = parts.iter().find_map(|part| Some((&part.name, multiples(&part.terms)?)))?;
    let consequence = match sequence {
        Sequence::Values => {
            "A move never joins two heaps of equal value, so no p is a period; and the moves have \
             density 0, which rules out a saltus."
        }
        _ => {
            "The moves have density 0, so infinitely many heaps lose, and with a period p some \
             move would join two of them."
        }
    };
    let reason = format!("Every p divides a move in {name}, because {why}. {consequence}");
    Some(Aperiodic::proved(reason, METHOD))
}

/// Why the terms include a multiple of every p, if their form shows it.
fn multiples(terms: &Terms) -> Option<String> {
    match terms {
        Terms::Factorials => Some("p divides p!".into()),
        // Two steps back from a, b is 2a - b.
        &Terms::Recurrence(a, b) if 2 * a == b => {
            Some("the remainders modulo p run in a cycle, which passes through 0".into())
        }
        Terms::Other { multiples: true, .. } => {
            Some("a factor of the formula is a multiple of p for suitable k".into())
        }
        Terms::Closed(form) => {
            // Each prime power needs one root whose denominator it can invert.
            let roots = form.roots();
            if let Some((root, _)) = roots.iter().find(|(_, below)| below.is_one()) {
                return Some(format!("the formula vanishes at k = {root}"));
            }
            let common = roots.iter().fold(BigInt::ZERO, |gcd, (_, below)| gcd.gcd(below));
            let roots: Vec<String> = roots.iter().map(|(a, b)| format!("k = {a}/{b}")).collect();
            let roots = roots.join(" and ");
            (common.is_one())
                .then(|| format!("the formula vanishes at {roots}, whose denominators are coprime"))
        }
        _ => None,
    }
}
