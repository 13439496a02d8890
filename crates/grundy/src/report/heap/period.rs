//! `heap period`.

use std::io::Write;

use serde::Serialize;

use super::{method_line, name, paragraph};
use crate::Result;
use crate::heap::{HeapRule, Period, Periodicity, Sequence, Unknown};
use crate::report::{Format, Report, grouped, json};

/// What is known of a sequence's period.
#[derive(Debug)]
pub struct PeriodReport<'a> {
    /// The game.
    pub rule: &'a HeapRule,
    /// The sequence that was asked about.
    pub sequence: Sequence,
    /// The answer.
    pub periodicity: Periodicity,
}

#[derive(Serialize)]
struct Json<'a> {
    rule: String,
    sequence: &'static str,
    status: &'static str,
    #[serde(flatten)]
    details: Option<Details<'a>>,
    method: &'a str,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details<'a> {
    Periodic { preperiod: u64, period: u64, saltus: u64, block: Option<Vec<u64>> },
    Aperiodic { reason: &'a str },
    Unknown { searched: u64, observed: Option<Observed> },
}

#[derive(Serialize)]
struct Observed {
    preperiod: u64,
    period: u64,
}

impl<'a> Details<'a> {
    fn new(periodicity: &'a Periodicity) -> Option<Self> {
        Some(match periodicity {
            Periodicity::Periodic(period) => Self::Periodic {
                preperiod: period.preperiod(),
                period: period.length(),
                saltus: period.saltus(),
                block: period.block().map(|block| block.iter().map(|term| term.get()).collect()),
            },
            Periodicity::Aperiodic(proof) => Self::Aperiodic { reason: proof.reason() },
            Periodicity::Unknown(unknown) => Self::Unknown {
                searched: unknown.searched(),
                observed: unknown
                    .observed()
                    .map(|seen| Observed { preperiod: seen.preperiod(), period: seen.length() }),
            },
            _ => return None,
        })
    }
}

impl Report for PeriodReport<'_> {
    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        let Self { rule, sequence, periodicity } = self;
        let method = periodicity.method();
        if format == Format::Json {
            let (status, details) = (periodicity.status(), Details::new(periodicity));
            return json(
                out,
                &Json {
                    rule: rule.to_string(),
                    sequence: sequence.as_str(),
                    status,
                    details,
                    method,
                },
            );
        }
        let terms = match sequence {
            Sequence::Values => "Grundy values",
            Sequence::MisereOutcomes => "misère outcomes",
            _ => "outcomes",
        };
        let subject = format!("{terms} of {}", name(rule));
        match periodicity {
            Periodicity::Periodic(period) => periodic(out, &subject, period, *sequence)?,
            Periodicity::Aperiodic(proof) => {
                writeln!(out, "Proved: the {subject} have no period.\n")?;
                paragraph(out, proof.reason().split_whitespace())?;
            }
            Periodicity::Unknown(search) => unknown(out, &subject, search)?,
            other => writeln!(out, "The {subject}: {}.", other.status())?,
        }
        method_line(out, method)
    }
}

fn periodic(out: &mut dyn Write, subject: &str, period: &Period, sequence: Sequence) -> Result<()> {
    let (start, length) = (grouped(period.preperiod()), grouped(period.length()));
    write!(out, "Proved: the {subject} have period {length} and preperiod {start}")?;
    match period.saltus() {
        0 => writeln!(out, ".")?,
        saltus => writeln!(out, ", with saltus {}.", grouped(saltus))?,
    }
    let Some(block) = period.block() else { return Ok(()) };
    if sequence != Sequence::Values {
        writeln!(out, "\nFrom heap {start} on, the player to move wins (W) and loses (L) as:")?;
        return paragraph(out, block.iter().map(|&term| if term == 0 { 'L' } else { 'W' }));
    }
    let rise = if period.saltus() > 0 {
        format!(", {} higher each time", grouped(period.saltus()))
    } else {
        String::new()
    };
    writeln!(out, "\nFrom heap {start} on, this block repeats{rise}:")?;
    paragraph(out, block.iter().map(|term| term.get()))
}

fn unknown(out: &mut dyn Write, subject: &str, search: &Unknown) -> Result<()> {
    writeln!(
        out,
        "Unknown: no period of the {subject} is proved by heap {}.",
        grouped(search.searched())
    )?;
    match search.observed() {
        Some(seen) => writeln!(
            out,
            "Observed, and not proved: period {} from heap {} on.",
            grouped(seen.length()),
            grouped(seen.preperiod())
        )?,
        None => writeln!(out, "No pattern fills the last half of those heaps.")?,
    }
    Ok(())
}
