//! Games of moving one token on the quadrant: partizan or impartial, normal or misère, with steps
//! and rays. Near cells are solved hundreds at a time; far ones through a proved double period.
//!
//! ```
//! use grundy_grid::{Budget, Game, Periodicity, Player};
//!
//! // The first player moves 2 left or 1 down, the second 1 left or 2 down.
//! let game = Game::partizan("2,0 0,1".parse()?, "1,0 0,2".parse()?)?;
//! let budget = Budget::default();
//! let count = game.count(&"1..30,1..30".parse()?, Player::First, &budget)?;
//! assert_eq!(*count.wins(), 500);
//!
//! let Periodicity::Periodic(period) = game.periodicity(&budget)? else { panic!("no period") };
//! assert_eq!((period.preperiod(), period.length()), ([0, 0], [3, 3]));
//! # Ok::<(), grundy_grid::Error>(())
//! ```

mod board;
mod count;
mod game;
mod kernel;
mod map;
mod moves;
mod outcomes;
mod parse;
mod period;
mod rules;
mod search;
mod solve;
#[cfg(test)]
mod tests;
mod tile;
mod values;
mod weights;
mod window;

pub use board::{Cell, Player, Region};
pub use count::Count;
pub use game::Game;
pub use grundy_core::{
    Budget, Error, ErrorKind, Natural, Nimber, Outcome, Part, Play, Result, Witness,
};
pub use map::{OutcomeMap, ValueMap};
pub use moves::{Move, Moves};
pub use period::{Period, Periodicity};
pub use solve::{Solution, SolveOptions, ValuedCell};
