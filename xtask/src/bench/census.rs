//! Benchmarks of census.

use super::Bench;
use crate::Result;

pub(super) fn jobs(_: &mut Bench) -> Result {
    Ok(())
}
