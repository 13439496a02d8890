//! Reports of `grundy heap`.
