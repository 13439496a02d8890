//! The misère search, for families that ask about one heap after another.

use crate::misere::{MisereSearch, after};
use crate::{Budget, Result, Ruleset};

/// Says whether the player to move wins a lone heap in misère play. The calls share their memory
/// of positions, and one limit on work.
pub fn misere_wins<R: Ruleset<Position = u64>>(
    rules: R,
    budget: &Budget,
) -> impl FnMut(u64) -> Result<bool> + use<R> {
    let mut search = MisereSearch::new(rules, budget);
    move |heap| search.wins(after(&[heap], 0, &[heap]))
}
