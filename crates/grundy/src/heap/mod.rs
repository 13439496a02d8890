//! Every game on heaps, named by rule text.

pub use grundy_core::heap::*;
