//! The infinite sets of moves that have names.

use std::fmt;

use grundy_core::{Error, Result};

use crate::terms::{ClosedForm, Terms};

/// A named, infinite set of moves. It displays as rule text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// 1, 4, 9, 16, ...
    Squares,
    /// 1, 3, 6, 10, ...
    Triangular,
    /// 1, 2, 6, 24, ...
    Factorials,
    /// 1, 2, 3, 5, 8, ...
    Fibonacci,
    /// 1, 8, 27, 64, ...
    Cubes,
    /// 1, 4, 10, 20, ...
    Tetrahedral,
    /// 1, 5, 12, 22, ...
    Pentagonal,
    /// 1, 6, 15, 28, ...
    Hexagonal,
    /// 2, 6, 12, 20, ...
    Pronic,
    /// 1, 3, 4, 7, 11, ..., without 2.
    Lucas,
    /// 2, 3, 5, 7, ...
    Primes,
    /// 1, b, b², ... for a base b of 2 or more.
    Powers(u64),
}

/// Each family without a parameter, its name, and the other words for it.
const NAMED: [(Family, &str, &[&str]); 11] = [
    (Family::Squares, "squares", &["perfectsquare"]),
    (Family::Triangular, "triangular", &["triangle"]),
    (Family::Factorials, "factorials", &[]),
    (Family::Fibonacci, "fibonacci", &["fib"]),
    (Family::Cubes, "cubes", &["perfectcube"]),
    (Family::Tetrahedral, "tetrahedral", &["tetrahedron", "tetrahedra"]),
    (Family::Pentagonal, "pentagonal", &["pentagon"]),
    (Family::Hexagonal, "hexagonal", &["hexagon"]),
    (Family::Pronic, "pronic", &["oblong"]),
    (Family::Lucas, "lucas", &[]),
    (Family::Primes, "primes", &[]),
];

impl Family {
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|&(_, name, _)| name)
    }

    /// The family of a lower-case `word`, in the singular or the plural.
    pub(crate) fn named(word: &str) -> Option<Self> {
        let same =
            |name: &str| name.trim_end_matches('s') == word.strip_suffix('s').unwrap_or(word);
        let found = NAMED.iter().find(|(_, name, more)| same(name) || more.iter().any(|n| same(n)));
        found.map(|&(family, ..)| family)
    }

    pub(crate) fn terms(self) -> Result<Terms> {
        let polynomial = |numerator: &[i64], denominator| {
            Terms::Closed(ClosedForm::polynomial(numerator, denominator))
        };
        Ok(match self {
            Self::Squares => polynomial(&[0, 0, 1], 1),
            Self::Triangular => polynomial(&[0, 1, 1], 2),
            Self::Cubes => polynomial(&[0, 0, 0, 1], 1),
            Self::Tetrahedral => polynomial(&[0, 2, 3, 1], 6),
            Self::Pentagonal => polynomial(&[0, -1, 3], 2),
            Self::Hexagonal => polynomial(&[0, -1, 2], 1),
            Self::Pronic => polynomial(&[0, 1, 1], 1),
            Self::Factorials => Terms::Factorials,
            Self::Fibonacci => Terms::Recurrence(1, 2),
            Self::Lucas => Terms::Recurrence(1, 3),
            Self::Primes => Terms::Primes,
            Self::Powers(base @ (0 | 1)) => {
                return Err(Error::input(format!("the powers of {base} do not increase"))
                    .with_help("choose a base of 2 or more"));
            }
            Self::Powers(base) => Terms::Closed(ClosedForm::exponential(base.into(), 1, base)),
        })
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Powers(base) = self {
            return write!(f, "powers({base})");
        }
        f.write_str(NAMED.iter().find(|(family, ..)| family == self).map_or("", |named| named.1))
    }
}
