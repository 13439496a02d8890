//! Reports of `grundy census`.
