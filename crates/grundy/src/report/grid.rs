//! Reports of `grundy grid`.
