//! The command line: census.
