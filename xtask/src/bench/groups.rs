//! Benchmarks of groups.

use super::Bench;
use crate::Result;

pub(super) fn jobs(_: &mut Bench) -> Result {
    Ok(())
}
