//! Subtraction games: fast Grundy values, proved periods, winning moves and censuses.

mod moves;
mod sieve;
