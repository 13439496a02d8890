//! `--plot` and `--fold` on `grundy heap values`.

use std::ops::RangeInclusive;

use grundy::heap::{HeapGame, HeapRule, PeriodQuery, Periodicity};
use grundy::report::heap::{FoldedReport, SummaryReport, ValuesReport};
use grundy::{Budget, Error, ErrorKind, Result, picture};

use crate::arguments::number;
use crate::context::Context;
use crate::drawing::PlotFlag;
use crate::status::Status;

/// The default work in seeking a period that is only to be marked, and one that sets the width.
const MARK_WORK: u64 = 200_000_000;
const WIDTH_WORK: u64 = 3_000_000_000;

#[derive(clap::Args)]
pub(crate) struct Flags {
    #[command(flatten)]
    plot: PlotFlag,
    /// Set the values in rows of W heaps, in the text and in the picture [default: the period]
    #[arg(long, value_name = "W", value_parser = width)]
    fold: Option<Option<u64>>,
}

fn width(text: &str) -> Result<u64> {
    match number(text)? {
        0 => Err(Error::input("a row needs at least one heap")),
        width => Ok(width),
    }
}

impl Flags {
    pub(crate) fn any(&self) -> bool {
        self.plot.is_given() || self.fold.is_some()
    }

    pub(crate) fn run(
        &self,
        rule: &HeapRule,
        heaps: RangeInclusive<u64>,
        summary: bool,
        context: &Context,
    ) -> Result<Status> {
        if summary && !self.plot.is_given() {
            return Err(Error::input("a summary has no values to fold")
                .with_help("leave out --summary, or add --plot FILE"));
        }
        let draw = |budget: &Budget| -> Result<_> {
            let canvas = self.plot.open()?;
            if canvas.is_some() {
                picture::check_heaps(&heaps)?;
            }
            let found = self.periodicity(rule, budget)?;
            let period = found.as_ref().and_then(Periodicity::period).cloned();
            let width =
                |width: Option<u64>| width.map_or_else(|| repeat(found.as_ref(), context), Ok);
            let width = self.fold.map(width).transpose()?;
            let values = rule.values(heaps.clone(), budget)?;
            if let Some(canvas) = canvas {
                canvas.picture(&match width {
                    Some(width) => picture::folded(rule, &values, width, period.as_ref(), budget)?,
                    None => picture::values(rule, &values, period.as_ref(), budget)?,
                })?;
            }
            Ok((values, width, period))
        };
        if summary {
            context.answer(|budget| {
                let summary = draw(budget)?.0.summary(budget)?;
                Ok(SummaryReport { rule, summary, heaps: heaps.clone() })
            })
        } else if self.fold.is_some() {
            context.answer(|budget| {
                let (values, width, period) = draw(budget)?;
                let (largest, width) = (values.summary(budget)?.max(), width.unwrap_or(1));
                Ok(FoldedReport { report: ValuesReport { rule, values }, largest, width, period })
            })
        } else {
            context.answer(|budget| Ok(ValuesReport { rule, values: draw(budget)?.0 }))
        }
    }

    /// What a short search says of the period, unless even that passes a limit.
    fn periodicity(&self, rule: &HeapRule, budget: &Budget) -> Result<Option<Periodicity>> {
        let work = if self.fold == Some(None) { WIDTH_WORK } else { MARK_WORK };
        let budget = budget.clone().with_work(budget.work().unwrap_or(work));
        match rule.periodicity(&PeriodQuery::default(), &budget) {
            Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
            found => found.map(Some),
        }
    }
}

/// The width of a fold that names none.
fn repeat(found: Option<&Periodicity>, context: &Context) -> Result<u64> {
    let problem = match found {
        Some(Periodicity::Periodic(period)) => return Ok(period.length()),
        Some(Periodicity::Unknown(unknown)) if let Some(pattern) = unknown.observed() => {
            context.note(format!("a repeat of {} was seen, and is not proved", pattern.length()));
            return Ok(pattern.length());
        }
        Some(Periodicity::Aperiodic(_)) => "the values have no period to fold by",
        _ => "a short search found no period to fold by",
    };
    Err(Error::input(problem).with_help("give the width of a row, as in `--fold 20`"))
}
