//! Benchmarks of octal.

use super::Bench;
use crate::Result;

pub(super) fn jobs(_: &mut Bench) -> Result {
    Ok(())
}
