//! `heap compare`.

use std::io::Write;

use serde::Serialize;

use super::{method_line, name};
use crate::Result;
use crate::heap::{Comparison, HeapRule};
use crate::report::{Format, Report, counted, grouped, json};

/// Whether a rule agrees with a table or with another rule.
#[derive(Debug)]
pub struct ComparisonReport<'a> {
    /// The first rule.
    pub rule: &'a HeapRule,
    /// The second, or `None` for a table.
    pub other: Option<HeapRule>,
    /// The answer.
    pub comparison: Comparison,
}

#[derive(Serialize)]
struct Json<'a> {
    rule: String,
    agrees: bool,
    checked: u128,
    first_mismatch: Option<MismatchJson>,
    method: &'a str,
}

#[derive(Serialize)]
struct MismatchJson {
    n: u64,
    expected: u64,
    found: u64,
}

impl Report for ComparisonReport<'_> {
    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        let Self { rule, other, comparison } = self;
        let (checked, method) = (comparison.checked(), comparison.method());
        let first_mismatch = comparison.first_mismatch().map(|at| MismatchJson {
            n: at.heap,
            expected: at.expected.get(),
            found: at.found.get(),
        });
        if format == Format::Json {
            return json(
                out,
                &Json {
                    rule: rule.to_string(),
                    agrees: self.passed(),
                    checked,
                    first_mismatch,
                    method,
                },
            );
        }
        let (ours, theirs) = (name(rule), other.as_ref().map_or("the table".into(), name));
        match first_mismatch {
            None => writeln!(
                out,
                "The values of {ours} agree with {theirs} on {}.",
                counted(checked, "heap")
            )?,
            Some(MismatchJson { n, expected, found }) => writeln!(
                out,
                "They first differ at heap {}: {ours} gives {expected}, and {theirs} gives {found}.",
                grouped(n)
            )?,
        }
        method_line(out, method)
    }

    fn passed(&self) -> bool {
        self.comparison.agrees()
    }
}
