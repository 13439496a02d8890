//! A sum of positions from any families.

use std::io::Write;

use serde::Serialize;

use super::{Csv, Format, Report, columns, json};
use crate::sum::{Position, SolvedPart};
use crate::{Budget, Nimber, Result, Sum, SumMove};

const METHOD: &str = "the Sprague-Grundy theorem";

/// `grundy sum`.
pub struct SumReport {
    parts: Vec<(String, SolvedPart)>,
    value: Nimber,
    moves: Vec<SumMove>,
    truncated: bool,
}

#[derive(Serialize)]
struct Schema<'a> {
    outcome: &'a str,
    value: u64,
    values: Vec<u64>,
    parts: Vec<PartSchema<'a>>,
    moves: Vec<MoveSchema<'a>>,
    truncated: bool,
    method: &'a str,
}

#[derive(Serialize)]
struct PartSchema<'a> {
    position: &'a str,
    value: u64,
    method: &'a str,
}

#[derive(Serialize)]
struct MoveSchema<'a> {
    part: usize,
    description: &'a str,
    value: u64,
}

impl SumReport {
    /// Solves each position, and finds up to `max_moves` winning moves.
    pub fn new(positions: &[Position], max_moves: usize, budget: &Budget) -> Result<Self> {
        let solve = |position: &Position| Ok((position.to_string(), position.solve(budget)?));
        Self::of_solved(positions.iter().map(solve).collect::<Result<_>>()?, max_moves)
    }

    /// Finds up to `max_moves` winning moves among named parts.
    pub fn of_solved(parts: Vec<(String, SolvedPart)>, max_moves: usize) -> Result<Self> {
        let (value, mut moves) = {
            let sum = parts.iter().fold(Sum::new(), |sum, (_, part)| sum.with(part));
            (sum.value(), sum.winning_moves()?)
        };
        let truncated = moves.len() > max_moves;
        moves.truncate(max_moves);
        Ok(Self { parts, value, moves, truncated })
    }

    fn text(&self, out: &mut dyn Write) -> Result<()> {
        let mut rows = vec![vec!["part".into(), "value".into()]];
        let row = |name: &str, value: Nimber| vec![name.into(), value.get().to_string()];
        rows.extend(self.parts.iter().map(|(name, part)| row(name, part.value())));
        rows.push(row("nim-sum", self.value));
        columns(out, 1, &rows)?;
        if self.value == 0 {
            writeln!(out, "\nThe player to move loses.")?;
        } else {
            writeln!(out, "\nThe player to move wins:")?;
        }
        for SumMove { part, description, .. } in &self.moves {
            writeln!(out, "  in {}, {description}", self.parts[*part].0)?;
        }
        if self.truncated {
            writeln!(out, "  and more (--max-moves)")?;
        }
        writeln!(out, "\nMethod: {METHOD}, with")?;
        for (name, part) in &self.parts {
            writeln!(out, "  {name} by {}", part.method())?;
        }
        Ok(())
    }

    fn json(&self, out: &mut dyn Write) -> Result<()> {
        let parts = self.parts.iter().map(|(position, part)| PartSchema {
            position,
            value: part.value().get(),
            method: part.method(),
        });
        let moves = self.moves.iter().map(|found| MoveSchema {
            part: found.part,
            description: &found.description,
            value: found.value.get(),
        });
        let schema = Schema {
            outcome: self.value.outcome().as_str(),
            value: self.value.get(),
            values: self.parts.iter().map(|(_, part)| part.value().get()).collect(),
            parts: parts.collect(),
            moves: moves.collect(),
            truncated: self.truncated,
            method: METHOD,
        };
        json(out, &schema)
    }

    fn csv(&self, out: &mut dyn Write) -> Result<()> {
        let mut table = Csv::new(out, &["part", "position", "value", "winning_move", "method"])?;
        for (index, (name, part)) in self.parts.iter().enumerate() {
            let winning = self.moves.iter().find(|found| found.part == index);
            let winning = winning.map_or("", |found| &found.description);
            let value = part.value().get().to_string();
            table.row([&index.to_string(), name, &value, winning, part.method()])?;
        }
        table.finish()
    }
}

impl Report for SumReport {
    const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Csv];

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        match format {
            Format::Json => self.json(out),
            Format::Csv => self.csv(out),
            _ => self.text(out),
        }
    }
}
