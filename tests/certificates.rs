//! The command line: certificates.
