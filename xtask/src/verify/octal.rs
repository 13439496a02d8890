//! Claims about octal.

use super::Claims;
use crate::Result;

pub(super) fn claims(_: &mut Claims) -> Result {
    Ok(())
}
