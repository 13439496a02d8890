//! The games GEN and DNG, and the three routes to their values.

mod diagram;
mod lattice;
mod position;
mod search;
mod structure;
mod theorems;
mod types;

pub use diagram::{Diagram, DiagramNode};
use grundy_core::Result;
pub use position::{Method, Position, Route};
pub use structure::{Structure, StructureClass};
pub use types::{Game, Type};

use crate::Element;

/// A general solver for one group. A position is a set of distinct elements.
trait Engine: Send {
    fn method(&self) -> Method;

    /// Starts the count of work again, for a new question.
    fn renew(&mut self, _: &grundy_core::Budget) {}

    fn min_generators(&mut self) -> Result<u32>;

    fn generates(&mut self, chosen: &[Element]) -> Result<bool>;

    /// In DNG, `chosen` must not generate.
    fn value(&mut self, game: Game, chosen: &[Element]) -> Result<u8>;

    /// `chosen` must not generate.
    fn move_to(&mut self, game: Game, chosen: &[Element], target: u8) -> Result<Option<Element>>;
}
