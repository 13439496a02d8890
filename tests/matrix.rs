//! The command line: matrix.
