//! `heap solve`, for one position and for a file of them.

use std::io::Write;

use serde::Serialize;

use super::{LINE_WIDTH, PAGE, TABLE_FORMATS, method_line};
use crate::heap::{HeapRule, Solution};
use crate::report::{Csv, Exact, Format, Report, Stream, columns, json};
use crate::{Natural, Result};

#[derive(Serialize)]
struct SolutionJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<String>,
    heaps: Vec<Exact<&'a Natural>>,
    misere: bool,
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<Vec<u64>>,
    moves: Vec<MoveJson<'a>>,
    truncated: bool,
    method: &'a str,
}

#[derive(Serialize)]
struct MoveJson<'a> {
    heap: usize,
    from: Exact<&'a Natural>,
    to: Vec<Exact<&'a Natural>>,
}

impl<'a> SolutionJson<'a> {
    fn new(rule: Option<&HeapRule>, solution: &'a Solution<Natural>) -> Self {
        let exact = |heaps: &'a [Natural]| heaps.iter().map(Exact).collect();
        let moves = solution.winning_moves().iter();
        Self {
            rule: rule.map(HeapRule::to_string),
            heaps: exact(solution.heaps()),
            misere: solution.values().is_none(),
            outcome: solution.outcome().as_str(),
            value: solution.value().map(u64::from),
            values: solution
                .values()
                .map(|values| values.iter().map(|value| value.get()).collect()),
            moves: moves
                .map(|found| MoveJson {
                    heap: found.heap,
                    from: Exact(&found.from),
                    to: exact(&found.to),
                })
                .collect(),
            truncated: solution.truncated(),
            method: solution.method(),
        }
    }
}

const COLUMNS: [&str; 4] = ["heaps", "outcome", "value", "a winning move"];

fn row(solution: &Solution<Natural>) -> [String; 4] {
    let heaps: Vec<String> = solution.heaps().iter().map(Natural::to_string).collect();
    let value = solution.value().map(|value| value.get().to_string());
    let winning = solution.winning_moves().first().map(ToString::to_string);
    [
        heaps.join(" "),
        solution.outcome().to_string(),
        value.unwrap_or_default(),
        winning.unwrap_or_default(),
    ]
}

fn csv(out: &mut dyn Write, solutions: &[Solution<Natural>]) -> Result<()> {
    let mut table = Csv::new(out, &["heaps", "outcome", "value", "move"])?;
    solutions.iter().try_for_each(|solution| table.row(row(solution)))?;
    table.finish()
}

/// One position, with every winning move.
#[derive(Debug)]
pub struct SolutionReport<'a> {
    /// The game.
    pub rule: &'a HeapRule,
    /// The solved position.
    pub solution: Solution<Natural>,
}

impl Report for SolutionReport<'_> {
    const FORMATS: &'static [Format] = TABLE_FORMATS;

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        match format {
            Format::Json => json(out, &SolutionJson::new(Some(self.rule), &self.solution)),
            Format::Csv => csv(out, std::slice::from_ref(&self.solution)),
            _ => text(out, &self.solution),
        }
    }
}

fn text(out: &mut dyn Write, solution: &Solution<Natural>) -> Result<()> {
    let mut rows = vec![vec!["heap".to_owned()]];
    rows[0].extend(solution.heaps().iter().map(Natural::to_string));
    if let Some(values) = solution.values() {
        rows.push(
            ["value".into()]
                .into_iter()
                .chain(values.iter().map(|value| value.get().to_string()))
                .collect(),
        );
    }
    if rows[0].iter().map(|cell| cell.len() + 2).sum::<usize>() <= LINE_WIDTH {
        columns(out, 1, &rows)?;
    } else {
        let turned =
            (0..rows[0].len()).map(|index| rows.iter().map(|row| row[index].clone()).collect());
        columns(out, 0, &turned.collect::<Vec<_>>())?;
    }
    match solution.value() {
        Some(value) => write!(out, "\nThe nim-sum is {}, so the player to move ", value.get())?,
        None => write!(out, "\nIn misère play, the player to move ")?,
    }
    let verdict = match (solution.outcome().is_win(), solution.winning_moves()) {
        (false, _) => "loses.",
        (true, []) if solution.truncated() => "wins.",
        (true, []) => "wins by having no move.",
        (true, _) => "wins:",
    };
    writeln!(out, "{verdict}")?;
    for found in solution.winning_moves() {
        // Equal heaps would give the same words.
        let twins = solution.heaps().iter().filter(|&heap| *heap == found.from).count() > 1;
        let which = if twins {
            format!(" (heap {} of {})", found.heap + 1, solution.heaps().len())
        } else {
            String::new()
        };
        writeln!(out, "  {found}{which}")?;
    }
    if solution.truncated() {
        writeln!(out, "  ... and more; --max-moves lists them")?;
    }
    method_line(out, solution.method())
}

/// Many positions, a line each.
#[derive(Debug)]
pub struct PositionsReport<'a> {
    /// The game.
    pub rule: &'a HeapRule,
    /// The solved positions.
    pub solutions: Vec<Solution<Natural>>,
}

impl Report for PositionsReport<'_> {
    const FORMATS: &'static [Format] = TABLE_FORMATS;

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        #[derive(Serialize)]
        #[serde(bound = "Stream<I>: Serialize")]
        struct Json<I> {
            rule: String,
            method: String,
            positions: Stream<I>,
        }
        let mut methods: Vec<&str> = self.solutions.iter().map(Solution::method).collect();
        methods.sort_unstable();
        methods.dedup();
        let method = methods.join("; ");
        match format {
            Format::Json => {
                let positions = Stream::new(
                    self.solutions.iter().map(|solution| SolutionJson::new(None, solution)),
                );
                json(out, &Json { rule: self.rule.to_string(), method, positions })
            }
            Format::Csv => csv(out, &self.solutions),
            _ => {
                for page in self.solutions.chunks(PAGE) {
                    let rows = [COLUMNS.map(String::from)].into_iter().chain(page.iter().map(row));
                    columns(out, COLUMNS.len(), &rows.map(Vec::from).collect::<Vec<_>>())?;
                }
                method_line(out, &method)
            }
        }
    }
}
