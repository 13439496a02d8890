//! The subsets of `1..=max` of one size, in lexicographic order.

/// `n` choose `k`, if it fits.
pub(super) fn binomial(n: u64, k: u64) -> Option<u64> {
    let Some(rest) = n.checked_sub(k) else { return Some(0) };
    (0..k.min(rest)).try_fold(1u64, |count, index| {
        u64::try_from(u128::from(count) * u128::from(n - index) / u128::from(index + 1)).ok()
    })
}

/// The subset that `later` others follow.
pub(super) fn before(mut later: u64, size: u64, max: u64) -> Vec<u64> {
    let member = |left: u64| {
        // The most numbers that can lie above this member.
        let (mut above, mut too_many) = (left - 1, max);
        while too_many - above > 1 {
            let middle = above.midpoint(too_many);
            if binomial(middle, left).is_some_and(|count| count <= later) {
                above = middle;
            } else {
                too_many = middle;
            }
        }
        later -= binomial(above, left).unwrap_or(0);
        max - above
    };
    (1..=size).rev().map(member).collect()
}

/// Steps to the next subset. The last one stays as it is.
#[inline]
pub(super) fn advance(set: &mut [u64], max: u64) {
    let Some(stuck) = (0..set.len()).find(|&back| set[set.len() - 1 - back] < max - back as u64)
    else {
        return;
    };
    let index = set.len() - 1 - stuck;
    let first = set[index] + 1;
    for (offset, member) in set[index..].iter_mut().enumerate() {
        *member = first + offset as u64;
    }
}
