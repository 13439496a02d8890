//! Pictures of combinatorial games as SVG, PNG and DOT.
