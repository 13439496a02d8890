//! Answers about grid games.

mod map;
mod period;

use std::io::Write;

pub use map::MapReport;
pub use period::PeriodReport;
use serde::Serialize;

use super::{Exact, Format, Report, counted, grouped, json};
use crate::grid::{Cell, Count, Game, Player, Region, Solution, SolveOptions};
use crate::{Budget, Natural, Result};

const NO_VALUE: &str = "The nim-value is not known: the values have no proved period, and a sweep \
                        to this cell is past the limits.";

/// The fields that name the game, in every answer.
#[derive(Serialize)]
struct GameJson {
    first: String,
    second: String,
    misere: bool,
}

impl GameJson {
    fn new(game: &Game) -> Self {
        let [first, second] = Player::BOTH.map(|player| game.moves(player).to_string());
        Self { first, second, misere: game.play().is_misere() }
    }
}

#[derive(Serialize)]
struct RegionJson {
    x: [u64; 2],
    y: [u64; 2],
}

impl RegionJson {
    fn new(region: &Region) -> Self {
        let [x, y] = [region.x(), region.y()].map(|range| [*range.start(), *range.end()]);
        Self { x, y }
    }
}

/// The subject of "wins" or "loses".
fn mover(game: &Game, player: Player) -> String {
    if game.is_impartial() {
        "the player to move".into()
    } else {
        format!("the {player} player, to move,")
    }
}

/// The answer of `grundy grid solve`.
#[derive(Debug)]
pub struct SolveReport {
    game: Game,
    cell: Cell,
    turn: Player,
    solution: Solution,
}

#[derive(Serialize)]
struct SolveJson<'a> {
    #[serde(flatten)]
    game: GameJson,
    turn: &'static str,
    at: [u128; 2],
    outcome: &'static str,
    /// Absent where the game has no values, and null where this one is out of reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Option<u64>>,
    moves: Vec<MoveJson>,
    truncated: bool,
    method: &'a str,
}

#[derive(Serialize)]
struct MoveJson {
    to: [u128; 2],
}

impl SolveReport {
    /// Solves `cell`.
    pub fn new(game: &Game, cell: Cell, options: &SolveOptions, budget: &Budget) -> Result<Self> {
        let solution = game.solve(cell, options, budget)?;
        Ok(Self { game: game.clone(), cell, turn: options.turn, solution })
    }
}

/// A move in words: `2 left and 1 up`.
fn describe(from: Cell, to: Cell) -> String {
    let axes = [(from.x(), to.x(), "left", "right"), (from.y(), to.y(), "down", "up")];
    let words = axes.into_iter().filter(|(from, to, ..)| from != to).map(|(from, to, back, on)| {
        format!("{} {}", from.abs_diff(to), if to < from { back } else { on })
    });
    words.collect::<Vec<_>>().join(" and ")
}

impl Report for SolveReport {
    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        let Self { game, cell, turn, solution } = self;
        let moves = solution.winning_moves();
        if format == Format::Json {
            let answer = SolveJson {
                game: GameJson::new(game),
                turn: turn.as_str(),
                at: [cell.x(), cell.y()],
                outcome: solution.outcome().as_str(),
                value: game.has_values().then(|| solution.value().map(u64::from)),
                moves: moves.iter().map(|to| MoveJson { to: [to.x(), to.y()] }).collect(),
                truncated: solution.truncated(),
                method: solution.method(),
            };
            return json(out, &answer);
        }
        let verdict = match (solution.outcome().is_win(), game.options(*cell, *turn, 1).is_empty())
        {
            (true, false) => "wins:",
            (true, true) => "has no move, and so wins in misère play.",
            (false, false) => "loses, whatever the move.",
            (false, true) => "has no move, and so loses.",
        };
        writeln!(out, "At {cell} {} {verdict}", mover(game, *turn))?;
        for &to in moves {
            writeln!(out, "  move {}, to {to}", describe(*cell, to))?;
        }
        if solution.truncated() {
            writeln!(
                out,
                "  ... the list stops at {} (--max-moves)",
                counted(moves.len(), "move")
            )?;
        }
        match solution.value() {
            Some(value) => writeln!(out, "The nim-value is {}.", value.get())?,
            None if game.has_values() => writeln!(out, "{NO_VALUE}")?,
            None => {}
        }
        Ok(writeln!(out, "Method: {}.", solution.method())?)
    }
}

/// The answer of `grundy grid count`.
#[derive(Debug)]
pub struct CountReport {
    game: Game,
    region: Region,
    turn: Player,
    count: Count,
}

#[derive(Serialize)]
struct CountJson<'a> {
    #[serde(flatten)]
    game: GameJson,
    turn: &'static str,
    region: RegionJson,
    wins: Exact<&'a Natural>,
    losses: Exact<Natural>,
    cells: Exact<&'a Natural>,
    method: &'a str,
}

impl CountReport {
    /// Counts the wins in `region` with `turn` to move.
    pub fn new(game: &Game, region: Region, turn: Player, budget: &Budget) -> Result<Self> {
        Ok(Self { game: game.clone(), region, turn, count: game.count(&region, turn, budget)? })
    }
}

impl Report for CountReport {
    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        let Self { game, region, turn, count } = self;
        let bounds = RegionJson::new(region);
        if format == Format::Json {
            let answer = CountJson {
                game: GameJson::new(game),
                turn: turn.as_str(),
                region: bounds,
                wins: Exact(count.wins()),
                losses: Exact(count.losses()),
                cells: Exact(count.cells()),
                method: count.method(),
            };
            return json(out, &answer);
        }
        let RegionJson { x: [left, right], y: [bottom, top] } = bounds;
        writeln!(
            out,
            "[{left}, {right}] x [{bottom}, {top}] has {}.",
            counted(count.cells(), "cell")
        )?;
        let (wins, losses) = (grouped(count.wins()), grouped(count.losses()));
        writeln!(
            out,
            "Of those, {} wins from {wins} and loses from {losses}.",
            mover(game, *turn)
        )?;
        Ok(writeln!(out, "Method: {}.", count.method())?)
    }
}
