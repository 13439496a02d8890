//! Nimbers and the mex rule.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign};

use crate::Outcome;

/// The Sprague-Grundy value of a position: the Nim heap that can stand for it in any sum.
///
/// ```
/// use grundy_core::Nimber;
/// assert_eq!(Nimber::new(5) + Nimber::new(3), Nimber::new(6));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(u64);

impl Nimber {
    /// The value of every position that the player to move loses.
    pub const ZERO: Self = Self(0);

    /// The value of a Nim heap of this size.
    pub const fn new(value: u64) -> Self {
        Self(value)
    }

    /// The size of the Nim heap with this value.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The outcome in normal play, for the player to move.
    pub const fn outcome(self) -> Outcome {
        Outcome::from_win(self.0 != 0)
    }
}

impl Add for Nimber {
    type Output = Self;

    #[expect(clippy::suspicious_arithmetic_impl, reason = "nim-addition is XOR")]
    fn add(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl AddAssign for Nimber {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Nimber {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::ZERO, Add::add)
    }
}

impl From<u64> for Nimber {
    fn from(value: u64) -> Self {
        Self(value)
    }
}

impl From<Nimber> for u64 {
    fn from(value: Nimber) -> Self {
        value.0
    }
}

impl PartialEq<u64> for Nimber {
    fn eq(&self, other: &u64) -> bool {
        self.0 == *other
    }
}

/// Written with a star, as `*3`.
impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("*{}", self.0))
    }
}

/// The minimum excluded value: the least nimber that is not among `values`.
///
/// Takes linear time, and allocates only for values of 128 or more.
///
/// ```
/// use grundy_core::{Nimber, mex};
/// assert_eq!(mex([0, 1, 3].map(Nimber::new)), Nimber::new(2));
/// ```
pub fn mex(values: impl IntoIterator<Item = Nimber>) -> Nimber {
    const SMALL: u64 = u128::BITS as u64;
    let mut small: u128 = 0;
    let mut large: Vec<u64> = Vec::new();
    for Nimber(value) in values {
        match value.checked_sub(SMALL) {
            None => small |= 1 << value,
            Some(excess) => large.push(excess),
        }
    }
    if small != u128::MAX {
        return Nimber(small.trailing_ones().into());
    }
    let mut seen = vec![false; large.len()];
    for excess in large {
        if excess < seen.len() as u64 {
            seen[excess as usize] = true;
        }
    }
    Nimber(SMALL + seen.iter().take_while(|&&seen| seen).count() as u64)
}
