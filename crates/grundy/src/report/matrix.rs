//! Solved strategy matrices.

use std::io::Write;

use grundy_matrix::{MatrixPosition, MatrixSolution};
use serde::Serialize;

use super::{Csv, Format, Report, Stream, counted, grouped, json};
use crate::Result;

/// The most winning moves in a row of a table.
const MOVES_IN_A_ROW: usize = 8;

/// The answer of `matrix solve`.
#[derive(Clone, Debug)]
pub struct MatrixReport {
    /// Every position's value.
    pub solution: MatrixSolution,
    /// The position that was asked about.
    pub at: Option<MatrixPosition>,
    /// Whether to give counts in place of every position.
    pub summary: bool,
    /// The most winning moves to list.
    pub max_moves: usize,
}

#[derive(Serialize)]
struct Json<'a, W, V> {
    representation: &'static str,
    positions: u64,
    wins: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    w: Option<W>,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<V>,
    queries: Option<u64>,
    #[serde(flatten)]
    at: Option<At>,
    method: &'a str,
}

#[derive(Serialize)]
struct At {
    at: u64,
    outcome: &'static str,
    value: u64,
    moves: Vec<Move>,
    truncated: bool,
}

#[derive(Serialize)]
struct Move {
    to: u64,
}

/// The first `most` of `items`, and whether there are more.
pub(super) fn at_most<T>(most: usize, mut items: impl Iterator<Item = T>) -> (Vec<T>, bool) {
    (items.by_ref().take(most).collect(), items.next().is_some())
}

/// The width of a column of numbers up to `most`.
pub(super) fn width(heading: &str, most: Option<u64>) -> usize {
    heading.len().max(most.unwrap_or(0).to_string().len())
}

impl Report for MatrixReport {
    const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Csv, Format::Bfile];

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        match format {
            Format::Text => self.text(out),
            Format::Json => self.json(out),
            Format::Csv => self.csv(out),
            Format::Bfile => {
                self.rows().try_for_each(|(j, value)| Ok(writeln!(out, "{j} {value}")?))
            }
        }
    }
}

/// The answer of `matrix solve --summary`, which has no b-file.
#[derive(Clone, Debug)]
pub struct MatrixSummary(pub MatrixReport);

impl Report for MatrixSummary {
    const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Csv];

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        self.0.write(format, out)
    }
}

impl MatrixReport {
    /// The position asked about, or else every one, with its value.
    fn rows(&self) -> Box<dyn Iterator<Item = (u64, u64)> + '_> {
        match &self.at {
            Some(at) => Box::new(std::iter::once((at.index(), at.value().get()))),
            None => Box::new((0..).zip(self.solution.values().map(u64::from))),
        }
    }

    fn json(&self, out: &mut dyn Write) -> Result<()> {
        let (solution, full) = (&self.solution, !self.summary);
        let at = self.at.as_ref().map(|at| {
            let (moves, truncated) =
                at_most(self.max_moves, at.winning_moves().map(|to| Move { to }));
            let (outcome, value) = (at.outcome().as_str(), at.value().get());
            At { at: at.index(), outcome, value, moves, truncated }
        });
        let answer = Json {
            representation: solution.game().representation().as_str(),
            positions: solution.positions(),
            wins: solution.wins(),
            w: full.then(|| Stream::new(solution.outcomes().map(|w| u8::from(w.is_win())))),
            values: full.then(|| Stream::new(solution.values().map(u64::from))),
            queries: solution.queries(),
            at,
            method: solution.method(),
        };
        json(out, &answer)
    }

    fn csv(&self, out: &mut dyn Write) -> Result<()> {
        let solution = &self.solution;
        if self.summary && self.at.is_none() {
            let mut table = Csv::new(out, &["positions", "wins", "queries"])?;
            let queries = solution.queries().map(|queries| queries.to_string()).unwrap_or_default();
            table.row([solution.positions().to_string(), solution.wins().to_string(), queries])?;
            return table.finish();
        }
        let mut table = Csv::new(out, &["position", "w", "value"])?;
        let (mut first, mut last) = (itoa::Buffer::new(), itoa::Buffer::new());
        for (position, value) in self.rows() {
            table.row([
                first.format(position),
                if value == 0 { "0" } else { "1" },
                last.format(value),
            ])?;
        }
        table.finish()
    }

    fn text(&self, out: &mut dyn Write) -> Result<()> {
        let solution = &self.solution;
        if let Some(at) = &self.at {
            self.position(at, out)?;
            writeln!(out)?;
        } else if !self.summary {
            self.table(out)?;
            writeln!(out)?;
        }
        let (wins, positions) =
            (grouped(solution.wins()), counted(solution.positions(), "position"));
        writeln!(out, "The player to move wins {wins} of {positions}.")?;
        let queries = match solution.queries() {
            None => String::new(),
            Some(1) => ", in 1 query".into(),
            Some(queries) => format!(", in {} queries", grouped(queries)),
        };
        Ok(writeln!(out, "Method: {}{queries}.", solution.method())?)
    }

    fn position(&self, at: &MatrixPosition, out: &mut dyn Write) -> Result<()> {
        write!(out, "Position {} has value {}. The player to move ", at.index(), at.value().get())?;
        if !at.outcome().is_win() {
            let why = match at.options().next() {
                Some(_) => "every move leaves a won position",
                None => "there is no move",
            };
            return Ok(writeln!(out, "loses: {why}.")?);
        }
        writeln!(out, "wins:")?;
        let (moves, truncated) = at_most(self.max_moves, at.winning_moves());
        moves.iter().try_for_each(|to| writeln!(out, "  move to position {to}"))?;
        if truncated {
            writeln!(out, "  ... and more: raise --max-moves to see them")?;
        }
        Ok(())
    }

    fn table(&self, out: &mut dyn Write) -> Result<()> {
        let solution = &self.solution;
        let first = width("position", Some(solution.positions() - 1));
        let third = width("value", solution.values().max().map(u64::from));
        writeln!(out, "{:>first$}  W  {:>third$}  winning moves to", "position", "value")?;
        for (position, value) in self.rows() {
            write!(out, "{position:first$}  {}  {value:third$}", u8::from(value != 0))?;
            if value != 0 {
                let at = solution.position(position)?;
                let (moves, more) = at_most(self.max_moves.min(MOVES_IN_A_ROW), at.winning_moves());
                write!(out, " ")?;
                moves.iter().try_for_each(|to| write!(out, " {to}"))?;
                write!(out, "{}", if more { " ..." } else { "" })?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
