//! The command line: grid.
