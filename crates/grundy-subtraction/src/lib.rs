//! Subtraction games: fast Grundy values, proved periods, winning moves and censuses.

mod finite;
mod moves;
mod sieve;
