//! Reports of `grundy group`.
