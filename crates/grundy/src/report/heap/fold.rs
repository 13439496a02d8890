//! A heap game's values, folded into rows.

use std::io::Write;

use super::{ValuesReport, name};
use crate::heap::Period;
use crate::report::{Format, Report, grouped};
use crate::{Nimber, Result};

/// `heap values --fold`. Only the text is folded.
pub struct FoldedReport<'a> {
    /// The values.
    pub report: ValuesReport<'a>,
    /// The largest of them.
    pub largest: Nimber,
    /// How many heaps a row has: at least one.
    pub width: u64,
    /// The proved period, to be marked.
    pub period: Option<Period>,
}

impl Report for FoldedReport<'_> {
    const FORMATS: &'static [Format] = ValuesReport::FORMATS;

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        if format != Format::Text {
            return self.report.write(format, out);
        }
        let ValuesReport { rule, values } = &self.report;
        let (first, last) = values.heaps().into_inner();
        let widest = (self.width - 1).min(last - first);
        let margin = last.to_string().len().max("heap".len());
        let column = self.largest.get().to_string().len().max(widest.to_string().len() + 1);
        let repeat = self.period.as_ref().map(|period| {
            (period.preperiod(), period.preperiod().saturating_add(period.length() - 1))
        });

        writeln!(out, "Grundy values of {}, in rows of {}\n", name(rule), grouped(self.width))?;
        write!(out, "{:>margin$} ", "heap")?;
        (0..=widest).try_for_each(|place| write!(out, " {:>column$}", format!("+{place}")))?;
        // A closing bracket takes the place of the space after its value.
        let mut closed = false;
        for (heap, value) in values.heaps().zip(values.iter()) {
            if (heap - first).is_multiple_of(self.width) {
                write!(out, "\n{heap:>margin$} ")?;
                closed = false;
            }
            let opening = if repeat.is_some_and(|(start, _)| heap == start) { "[" } else { "" };
            let room = column + usize::from(!closed);
            write!(out, "{:>room$}", format!("{opening}{}", value.get()))?;
            closed = repeat.is_some_and(|(_, end)| heap == end);
            write!(out, "{}", if closed { "]" } else { "" })?;
        }
        writeln!(out, "\n")?;
        if let Some((period, (start, end))) = self.period.as_ref().zip(repeat) {
            let (preperiod, length) = (grouped(start), grouped(period.length()));
            write!(out, "Proved: preperiod {preperiod}, period {length}")?;
            if period.saltus() > 0 {
                write!(out, ", saltus {}", grouped(period.saltus()))?;
            }
            let shown = [start, end].iter().any(|heap| values.heaps().contains(heap));
            writeln!(out, ".{}", if shown { " Brackets hold the first period." } else { "" })?;
        }
        Ok(writeln!(out, "Method: {}.", values.method())?)
    }
}
