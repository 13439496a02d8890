//! Strategy matrices, and impartial games on any directed graph.
