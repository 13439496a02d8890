//! Who wins, and under which convention.

use std::fmt;

/// The result of perfect play, for the player about to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The player to move can force a win: an N-position.
    Win,
    /// The other player can force a win: a P-position.
    Loss,
    /// Neither player can force play to end in their favour.
    Draw,
}

impl Outcome {
    /// [`Win`](Self::Win) if `wins`, and [`Loss`](Self::Loss) if not.
    pub const fn from_win(wins: bool) -> Self {
        if wins { Self::Win } else { Self::Loss }
    }

    /// Whether the player to move can force a win.
    pub const fn is_win(self) -> bool {
        matches!(self, Self::Win)
    }

    /// `"win"`, `"loss"` or `"draw"`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::Draw => "draw",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// What happens to a player who has no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Play {
    /// Who cannot move loses.
    #[default]
    Normal,
    /// Who cannot move wins.
    Misere,
}

impl Play {
    /// [`Misere`](Self::Misere) if `misere`, and [`Normal`](Self::Normal) if not.
    pub const fn from_misere(misere: bool) -> Self {
        if misere { Self::Misere } else { Self::Normal }
    }

    /// Whether a player who cannot move wins.
    pub const fn is_misere(self) -> bool {
        matches!(self, Self::Misere)
    }
}
