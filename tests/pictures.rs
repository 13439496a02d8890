//! The command line: pictures.
