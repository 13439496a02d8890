//! Benchmarks of subtraction games.

use super::Bench;
use crate::Result;

pub(super) fn values(_: &mut Bench) -> Result {
    Ok(())
}

pub(super) fn losing(_: &mut Bench) -> Result {
    Ok(())
}
