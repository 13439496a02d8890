//! The games GEN and DNG of generating a finite group, with no algebra system to install.
//!
//! Two players take turns to choose a new element of a group. In GEN, whoever makes the chosen
//! elements generate the group wins. In DNG, such a move is not allowed.
//!
//! ```
//! use grundy_groups::{Budget, Game, Group};
//!
//! let group: Group = "Z3 x S3".parse()?;
//! let start = group.solve(Game::Gen, &Budget::default())?;
//! assert_eq!(start.value(), 4);
//!
//! let element = start.winning_move()?.expect("the first player wins");
//! assert_eq!(start.after(&element)?.value(), 0);
//! # Ok::<(), grundy_groups::Error>(())
//! ```
//!
//! A [`Group`] is read from a name, generators or a Cayley table, or taken from the catalogue of
//! [`SmallGroup`]s. [`Group::solve`] gives a [`Position`], and [`Group::structure`] gives every
//! structure class. Numbered results are those of Benesh, Ernst and Sieben, *Impartial achievement
//! games for generating nilpotent groups*.

mod algebra;
mod games;
mod group;

#[doc(hidden)]
pub use games::Method;
pub use games::{Diagram, DiagramNode, Game, Position, Route, Structure, StructureClass, Type};
pub use group::{Dihedral, Element, Group, SmallGroup};
pub use grundy_core::{Budget, Error, ErrorKind, Natural, Nimber, Outcome, Part, Result};
