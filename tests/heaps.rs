//! The command line: heaps.
