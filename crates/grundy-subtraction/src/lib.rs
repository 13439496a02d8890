//! Subtraction games: fast Grundy values, proved periods, winning moves and censuses.

mod census;
mod finite;
mod moves;
mod sieve;

pub use census::{Census, CensusRow, CensusSummary};
