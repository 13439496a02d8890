//! Reports of `grundy check`.
