//! Machinery that grundy's own crates share, one mechanism for each job. It is not part of the
//! public API, and may change in any release.

pub mod files;
mod isa;
mod journal;
mod ledger;
pub mod memory;
mod meter;
mod misere_heaps;
pub mod number;
pub mod parallel;
mod table;
pub mod text;

pub use crate::heap::solve::{MisereRule, Oracle, Solvable};
pub use isa::{Isa, Level};
pub use journal::Journal;
pub(crate) use ledger::Ledger;
pub use meter::{MINUTE, Meter};
pub use misere_heaps::misere_wins;
pub use table::Table;
