//! Reports of `grundy graph`.
