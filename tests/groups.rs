//! The command line: groups.
