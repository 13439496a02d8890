//! Testing one number for primality, where a sieve cannot reach.

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

/// Miller-Rabin with these bases is exact below 3.3e24 (Sorenson and Webster).
const BASES: [u32; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
/// The test is exact for numbers of this many bits.
pub(crate) const EXACT_BITS: u64 = 81;
/// Trial division by the numbers under this spares most composites the test.
const TRIAL: u32 = 1000;

/// Whether `number` is prime: certainly up to [`EXACT_BITS`], and very probably beyond.
pub(crate) fn is_prime(number: &BigUint) -> bool {
    let mut trials = (3..TRIAL).step_by(2).chain([2]);
    if let Some(small) = number.to_u32().filter(|&small| small < TRIAL * TRIAL) {
        return small > 1 && trials.all(|trial| trial >= small || small % trial != 0);
    }
    if !number.bit(0) || trials.any(|trial| (number % trial).is_zero()) {
        return false;
    }
    let less = number - 1u8;
    let twos = less.trailing_zeros().unwrap_or(0);
    BASES.iter().all(|&base| {
        let first = BigUint::from(base).modpow(&(&less >> twos), number);
        first.is_one()
            || std::iter::successors(Some(first), |x| Some(x * x % number))
                .take(twos as usize)
                .any(|x| x == less)
    })
}

/// An upper bound on the number of primes up to `last` (Rosser and Schoenfeld).
pub(crate) fn most_up_to(last: u64) -> u64 {
    let last = last.max(2) as f64;
    (1.26 * last / last.ln()) as u64 + 1
}
