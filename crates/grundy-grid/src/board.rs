//! Cells, regions and players.

use std::fmt;
use std::ops::RangeInclusive;

use grundy_core::{Error, Natural, Result};
use num_bigint::BigUint;

/// A place or a displacement. Play only lowers a weighted sum that starts below 2^96, so no
/// arithmetic on cells overflows.
pub(crate) type Vector = [i128; 2];

/// A cell of the quadrant. Cells are ordered by x, then by y.
///
/// A cell is made from 64-bit coordinates, but the board has no upper edge and a move may raise
/// one past them, so they are read back in 128 bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) Vector);

impl Cell {
    /// The cell `x` to the right of the corner and `y` above it.
    pub const fn new(x: u64, y: u64) -> Self {
        Self([x as i128, y as i128])
    }

    /// The distance from the left edge.
    pub const fn x(self) -> u128 {
        self.0[0] as u128
    }

    /// The distance from the bottom edge.
    pub const fn y(self) -> u128 {
        self.0[1] as u128
    }

    /// The cell `times` displacements `by` further on.
    pub(crate) fn plus(self, times: i128, by: Vector) -> Self {
        Self([0, 1].map(|axis| self.0[axis] + times * by[axis]))
    }
}

/// Written as `(6, 9)`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.0[0], self.0[1])
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A rectangle of cells, never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    pub(crate) low: [u64; 2],
    pub(crate) high: [u64; 2],
}

impl Region {
    /// The cells whose coordinates lie in these ranges.
    pub fn new(x: RangeInclusive<u64>, y: RangeInclusive<u64>) -> Result<Self> {
        let region = Self { low: [*x.start(), *y.start()], high: [*x.end(), *y.end()] };
        if x.is_empty() || y.is_empty() {
            return Err(Error::input(format!("the region {region} is empty"))
                .with_help("put the smaller end of each range first"));
        }
        Ok(region)
    }

    /// The first `size[0]` cells of the first `size[1]` rows.
    pub(crate) fn from_corner(size: [u64; 2]) -> Self {
        Self { low: [0, 0], high: size.map(|cells| cells - 1) }
    }

    /// The range of x.
    pub fn x(&self) -> RangeInclusive<u64> {
        self.low[0]..=self.high[0]
    }

    /// The range of y.
    pub fn y(&self) -> RangeInclusive<u64> {
        self.low[1]..=self.high[1]
    }

    /// How many cells there are: up to 2^128.
    pub fn cells(&self) -> Natural {
        Natural(BigUint::from(self.side(0)) * self.side(1))
    }

    pub(crate) fn side(&self, axis: usize) -> u128 {
        u128::from(self.high[axis] - self.low[axis]) + 1
    }

    /// The cell furthest from the origin.
    pub(crate) fn corner(&self) -> Cell {
        Cell::new(self.high[0], self.high[1])
    }
}

/// Written as `1..30,1..30`.
impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{},{}..{}", self.low[0], self.high[0], self.low[1], self.high[1])
    }
}

/// One of the two players, named for their list of moves. Either may be the one to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Player {
    /// Has the first list of moves.
    #[default]
    First,
    /// Has the second list of moves.
    Second,
}

impl Player {
    /// The first player, then the second.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The other player.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// `"first"` or `"second"`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
