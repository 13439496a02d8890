//! Tests of the `grundy` command from outside, and snapshots of the reference tables.

mod census;
mod certificates;
mod grid;
mod groups;
mod heaps;
mod interruptions;
mod matrix;
mod octal;
mod pictures;
mod play;
mod sums;
mod support;
