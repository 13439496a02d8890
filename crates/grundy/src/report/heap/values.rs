//! `heap values`, in full and in summary.

use std::io::Write;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::{ALL_FORMATS, LINE_WIDTH, TABLE_FORMATS, method_line, name, pairs, share};
use crate::heap::{HeapRule, Summary, Values};
use crate::report::{Csv, Format, Report, Stream, columns, grouped, json};
use crate::{Budget, Nimber, Result};

/// The bars of the histogram in the text form, and the length of the longest.
const BARS: usize = 20;
const BAR_WIDTH: f64 = 40.0;

/// What every JSON answer about a range of heaps starts with.
#[derive(Serialize)]
struct Heading<'a> {
    rule: String,
    from: u64,
    to: u64,
    method: &'a str,
}

impl<'a> Heading<'a> {
    fn new(rule: &HeapRule, heaps: &RangeInclusive<u64>, method: &'a str) -> Self {
        Self { rule: rule.to_string(), from: *heaps.start(), to: *heaps.end(), method }
    }
}

fn title(rule: &HeapRule, heaps: &RangeInclusive<u64>) -> String {
    format!(
        "Grundy values of {}, heaps {} to {}",
        name(rule),
        grouped(heaps.start()),
        grouped(heaps.end())
    )
}

/// The value of each heap.
#[derive(Debug)]
pub struct ValuesReport<'a> {
    /// The game.
    pub rule: &'a HeapRule,
    /// Its values.
    pub values: Values,
}

impl Report for ValuesReport<'_> {
    const FORMATS: &'static [Format] = ALL_FORMATS;

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        #[derive(Serialize)]
        #[serde(bound = "Stream<I>: Serialize")]
        struct Json<'a, I> {
            #[serde(flatten)]
            heading: Heading<'a>,
            values: Stream<I>,
        }
        let Self { rule, values } = self;
        let (heaps, terms) = (values.heaps(), values.iter().map(Nimber::get));
        match format {
            Format::Text => self.text(out),
            Format::Json => json(
                out,
                &Json {
                    heading: Heading::new(rule, &heaps, values.method()),
                    values: Stream::new(terms),
                },
            ),
            Format::Csv => {
                writeln!(out, "heap,value")?;
                pairs(out, b',', heaps.zip(terms))
            }
            Format::Bfile => {
                writeln!(out, "# {}. Method: {}.", title(rule, &heaps), values.method())?;
                pairs(out, b' ', heaps.zip(terms))
            }
        }
    }
}

impl ValuesReport<'_> {
    /// A table whose row label and column heading add up to the heap.
    fn text(&self, out: &mut dyn Write) -> Result<()> {
        let Self { rule, values } = self;
        let (first, last) = values.heaps().into_inner();
        let digits = |number: u64| number.to_string().len();
        let width = digits(values.summary(&Budget::default())?.max().get()).max(2) + 1;
        let label = digits(last).max("heap".len());
        let fits = |&count: &u64| label + 2 + count as usize * width <= LINE_WIDTH;
        let count = [10, 5, 2].into_iter().find(fits).unwrap_or(1);
        writeln!(out, "{}\n", title(rule, &values.heaps()))?;
        let heading: String =
            (0..count).map(|offset| format!("{:>width$}", format!("+{offset}"))).collect();
        writeln!(out, "{:>label$}  {heading}", "heap")?;
        for row in (first / count * count..=last).step_by(count as usize) {
            write!(out, "{row:>label$}  ")?;
            for heap in row..=last.min(row.saturating_add(count - 1)) {
                match values.get(heap) {
                    Some(value) => write!(out, "{:>width$}", value.get())?,
                    None => write!(out, "{:width$}", "")?,
                }
            }
            writeln!(out)?;
        }
        method_line(out, values.method())
    }
}

/// Totals over the values.
#[derive(Debug)]
pub struct SummaryReport<'a> {
    /// The game.
    pub rule: &'a HeapRule,
    /// The heaps that were summed over.
    pub heaps: RangeInclusive<u64>,
    /// The totals.
    pub summary: Summary,
}

impl Report for SummaryReport<'_> {
    const FORMATS: &'static [Format] = TABLE_FORMATS;

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            heading: Heading<'a>,
            max: u64,
            zeros: u128,
            sum: u128,
            last: u64,
            histogram: Option<&'a [u128]>,
        }
        let Self { rule, heaps, summary } = self;
        let (max, zeros, sum, last) =
            (summary.max().get(), summary.zeros(), summary.sum(), summary.last().get());
        match format {
            Format::Json => {
                let heading = Heading::new(rule, heaps, summary.method());
                json(out, &Json { heading, max, zeros, sum, last, histogram: summary.histogram() })
            }
            Format::Csv => {
                let mut table = Csv::new(out, &["max", "zeros", "sum", "last"])?;
                table
                    .row([max.into(), zeros, sum, last.into()].map(|number| number.to_string()))?;
                table.finish()
            }
            _ => {
                writeln!(out, "{}\n", title(rule, heaps))?;
                let zeros =
                    format!("{} ({})", grouped(zeros), share(zeros, *heaps.start(), *heaps.end()));
                let facts = [
                    ("largest value", grouped(max)),
                    ("losing heaps", zeros),
                    ("sum of the values", grouped(sum)),
                    ("value of the last heap", grouped(last)),
                ];
                columns(out, 2, &facts.map(|(label, fact)| vec![label.into(), fact]))?;
                summary.histogram().map_or(Ok(()), |histogram| bars(out, histogram))?;
                method_line(out, summary.method())
            }
        }
    }
}

fn bars(out: &mut dyn Write, histogram: &[u128]) -> Result<()> {
    let round = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    let each =
        round.take(20).find(|each| each * BARS >= histogram.len()).unwrap_or(histogram.len());
    let totals: Vec<u128> = histogram.chunks(each).map(|counts| counts.iter().sum()).collect();
    let most = totals.iter().copied().max().unwrap_or(0).max(1) as f64;
    let mut rows = vec![vec!["value".into(), "heaps".into()]];
    for (first, &total) in (0..).step_by(each).zip(&totals) {
        let last = (first + each).min(histogram.len()) - 1;
        let values = if first == last { first.to_string() } else { format!("{first}..{last}") };
        let bar = "#".repeat((BAR_WIDTH * total as f64 / most).round() as usize);
        rows.push(vec![values, total.to_string(), format!("{bar:0$}", BAR_WIDTH as usize)]);
    }
    writeln!(out)?;
    columns(out, 0, &rows)
}
