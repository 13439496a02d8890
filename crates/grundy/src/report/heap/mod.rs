//! Reports of `grundy heap`.

mod compare;
mod fold;
mod lists;
mod period;
mod solve;
mod values;

use std::fmt::Display;
use std::io::Write;

pub use compare::ComparisonReport;
pub use fold::FoldedReport;
pub use lists::{LosingReport, LosingSummaryReport, RecordsReport};
pub use period::PeriodReport;
pub use solve::{PositionsReport, SolutionReport};
pub use values::{SummaryReport, ValuesReport};

use super::Format;
use crate::Result;
use crate::heap::HeapRule;

const ALL_FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Csv, Format::Bfile];
const TABLE_FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Csv];
const LINE_WIDTH: usize = 80;
/// The rows that are lined up at a time, so that a table of millions streams.
const PAGE: usize = 10_000;

/// The rule for a sentence. One read from a file can be very long.
fn name(rule: &HeapRule) -> String {
    const SHOWN: usize = 60;
    let mut text = rule.to_string();
    if text.len() > SHOWN {
        let head = &text[..text.floor_char_boundary(SHOWN)];
        text = format!("{},...", head.rsplit_once(',').map_or(head, |(whole, _)| whole));
    }
    text
}

fn method_line(out: &mut dyn Write, method: &str) -> Result<()> {
    Ok(writeln!(out, "\nMethod: {method}.")?)
}

/// Writes lines of two numbers, fast enough for tables of many millions.
fn pairs(
    out: &mut dyn Write,
    between: u8,
    rows: impl Iterator<Item = (impl itoa::Integer, u64)>,
) -> Result<()> {
    const BUFFER: usize = 1 << 16;
    let (mut lines, mut digits) = (Vec::with_capacity(BUFFER + 64), itoa::Buffer::new());
    for (index, term) in rows {
        lines.extend_from_slice(digits.format(index).as_bytes());
        lines.push(between);
        lines.extend_from_slice(digits.format(term).as_bytes());
        lines.push(b'\n');
        if lines.len() >= BUFFER {
            out.write_all(&lines)?;
            lines.clear();
        }
    }
    Ok(out.write_all(&lines)?)
}

/// Writes `items` with spaces between them, in indented lines.
fn paragraph(out: &mut dyn Write, items: impl Iterator<Item: Display>) -> Result<()> {
    let mut line = String::from(" ");
    for item in items.map(|item| item.to_string()) {
        if line.len() > 1 && line.len() + item.len() >= LINE_WIDTH {
            writeln!(out, "{line}")?;
            line.truncate(1);
        }
        line.extend([" ", &item]);
    }
    Ok(writeln!(out, "{}", line.trim_end())?)
}

/// `part` of the heaps `first..=last`, as a percentage to three figures.
fn share(part: u128, first: u64, last: u64) -> String {
    let percent = 100.0 * part as f64 / ((last - first) as f64 + 1.0);
    let decimals = if part == 0 { 0.0 } else { (2.0 - percent.log10().floor()).max(0.0) };
    format!("{percent:.0$}%", decimals as usize)
}
