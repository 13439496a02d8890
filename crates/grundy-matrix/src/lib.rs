//! Impartial games whose moves are listed one by one: strategy matrices, and any directed graph.
//!
//! A strategy matrix has positions 0 to N - 1, and a one in row i, column j is a move from j down
//! to i. It can be held as a [`DenseMatrix`], an [`AdjacencyList`] or a [`StrategyArray`]; a
//! [`MatrixGame`] is any of the three, and reads files.
//!
//! ```
//! use grundy_matrix::{AdjacencyList, Budget};
//!
//! let budget = Budget::default();
//! let game = AdjacencyList::from_lists([vec![], vec![0], vec![0, 1], vec![1]], &budget)?;
//! let solution = game.solve(&budget)?;
//! assert!(solution.values().eq([0, 1, 2, 0]));
//! assert!(solution.position(2)?.winning_moves().eq([0]));
//! # Ok::<(), grundy_matrix::Error>(())
//! ```
//!
//! A [`GraphGame`] may have cycles, and then draws.
//!
//! ```
//! use grundy_matrix::{Budget, GraphGame, Outcome};
//!
//! let budget = Budget::default();
//! let game = GraphGame::from_edges([("a", "b"), ("b", "a"), ("c", "a"), ("c", "d")], &budget)?;
//! let solution = game.solve(&budget)?;
//! assert_eq!(solution.node("a")?.outcome(), Outcome::Draw);
//! assert_eq!(solution.node("c")?.best_move().unwrap().name(), "d");
//! # Ok::<(), grundy_matrix::Error>(())
//! ```

mod graph;
mod matrix;
mod moves;
mod pace;

pub use graph::{GraphGame, GraphNode, GraphPart, GraphSolution, SmithValue};
pub use grundy_core::{Budget, Error, ErrorKind, Nimber, Outcome, Part, Result, Witness};
pub use matrix::{
    AdjacencyList, DenseMatrix, Diagonal, MatrixGame, MatrixPosition, MatrixSolution,
    Representation, StrategyArray,
};
#[doc(hidden)]
pub use moves::{MAX_MOVES, MAX_POSITIONS};
pub use petgraph;
