//! The census beside a textbook program: one set at a time, by Brent's method.

use grundy::Budget;
use grundy::subtraction::Census;

use super::Bench;
use crate::Result;

pub(super) fn jobs(bench: &mut Bench) -> Result {
    for (size, max) in [(5, 44), (4, 72)] {
        let textbook = || {
            let mut sums = (0, 0);
            each_subset(&mut Vec::new(), size, max, &mut Vec::new(), &mut sums);
            Ok(sums)
        };
        let tuned = || {
            let summary = Census::new(size as u64, max as u64)?.summary(&Budget::default())?;
            Ok((summary.sum_preperiod(), summary.sum_period()))
        };
        bench.compare(&format!("the {size}-subsets of 1..{max}"), textbook, tuned)?;
    }
    Ok(())
}

/// Adds the preperiod and period of every way to complete `set` to `sums`.
fn each_subset(
    set: &mut Vec<usize>,
    size: usize,
    max: usize,
    values: &mut Vec<u8>,
    sums: &mut (u128, u128),
) {
    if set.len() == size {
        let (preperiod, period) = cycle(set, values);
        *sums = (sums.0 + preperiod as u128, sums.1 + period as u128);
        return;
    }
    for next in set.last().map_or(1, |last| last + 1)..=max {
        set.push(next);
        each_subset(set, size, max, values, sums);
        set.pop();
    }
}

fn cycle(set: &[usize], values: &mut Vec<u8>) -> (usize, usize) {
    let (window, mut anchor) = (set[set.len() - 1], 0);
    values.clear();
    loop {
        let heap = values.len();
        let legal = set.iter().take_while(|&&amount| amount <= heap);
        let seen = legal.fold(0u32, |seen, amount| seen | 1 << values[heap - amount]);
        values.push(seen.trailing_ones() as u8);
        let start = values.len().saturating_sub(window);
        if start > anchor
            && values[start] == values[anchor]
            && values[start..] == values[anchor..][..window]
        {
            let period = start - anchor;
            let exception = (0..anchor).rfind(|&heap| values[heap] != values[heap + period]);
            return (exception.map_or(0, |heap| heap + 1), period);
        }
        if start > 2 * anchor {
            anchor = start;
        }
    }
}
