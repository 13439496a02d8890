//! The sum of parts that are solved already.

use super::SumReport;
use crate::sum::SolvedPart;
use crate::{Result, Sum};

impl SumReport {
    /// Finds up to `max_moves` winning moves among named parts.
    pub fn of_solved(parts: Vec<(String, SolvedPart)>, max_moves: usize) -> Result<Self> {
        let sum = parts.iter().fold(Sum::new(), |sum, (_, part)| sum.with(part.clone()));
        let (value, mut moves) = (sum.value(), sum.winning_moves()?);
        let truncated = moves.len() > max_moves;
        moves.truncate(max_moves);
        Ok(Self { parts, value, moves, truncated })
    }
}
