//! The games GEN and DNG of generating a finite group.
