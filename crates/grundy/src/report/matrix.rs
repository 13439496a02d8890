//! Reports of `grundy matrix`.
