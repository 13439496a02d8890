//! Maps of a grid game.

use grundy_plot::{Axis, Map, Picture};

use crate::grid::{Game, OutcomeMap, Player, Region, ValueMap};
use crate::{Budget, Nimber, Outcome, Result};

fn map(what: &str, game: &Game, region: &Region) -> Map {
    let (first, second) = (game.moves(Player::First), game.moves(Player::Second));
    let moves = match game.is_impartial() {
        true => format!("Moves: {first}"),
        false => format!("First player: {first}. Second player: {second}"),
    };
    let convention = if game.play().is_misere() { ". Misère play" } else { "" };
    Map::new(what, Axis::linear("x", region.x()), Axis::linear("y", region.y()))
        .with_note(format!("{moves}{convention}"))
}

/// Which cells `player` wins and loses when it is their move.
pub fn grid_outcomes(
    game: &Game,
    outcomes: &OutcomeMap,
    player: Player,
    budget: &Budget,
) -> Result<Picture> {
    let mover = match player {
        _ if game.is_impartial() => "the player to move",
        Player::First => "the first player, to move,",
        Player::Second => "the second player, to move,",
    };
    let class = |x, y| usize::from(outcomes.outcome(x, y, player) == Some(Outcome::Loss));
    let classes = [&format!("{mover} wins")[..], &format!("{mover} loses")];
    map("Outcomes of a grid game", game, outcomes.region()).draw_classes(&classes, class, budget)
}

/// The Grundy value of each cell.
pub fn grid_values(game: &Game, values: &ValueMap, budget: &Budget) -> Result<Picture> {
    let value = |x, y| values.value(x, y).map(Nimber::get);
    map("Grundy values of a grid game", game, values.region()).draw_values("value", value, budget)
}
