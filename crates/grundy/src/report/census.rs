//! A census of subtraction sets: its rows, written as they are found, or its summary.

use std::cell::RefCell;
use std::io::Write;

use grundy_subtraction::{Census, CensusRow, CensusSummary};
use serde::ser::{Error as _, SerializeSeq};
use serde::{Serialize, Serializer};

use super::{Csv, Format, Report, counted, grouped, json};
use crate::{Budget, Result};

/// The answer of `grundy heap census`. The census runs while it is written.
#[derive(Debug)]
pub struct CensusReport {
    census: Census,
    budget: Budget,
}

/// The answer of `grundy heap census --summary`.
#[derive(Debug)]
pub struct CensusSummaryReport {
    census: Census,
    summary: CensusSummary,
}

#[derive(Serialize)]
struct RowJson<'a> {
    set: &'a [u64],
    status: &'static str,
    preperiod: Option<u64>,
    period: Option<u64>,
}

impl<'a> From<&'a CensusRow> for RowJson<'a> {
    fn from(row: &'a CensusRow) -> Self {
        Self {
            set: row.set(),
            status: row.status(),
            preperiod: row.preperiod(),
            period: row.period(),
        }
    }
}

#[derive(Serialize)]
struct CensusJson<T> {
    size: u64,
    max: u64,
    limit: u64,
    shard: (u64, u64),
    method: String,
    #[serde(flatten)]
    answer: T,
}

impl<T> CensusJson<T> {
    fn new(census: &Census, answer: T) -> Self {
        let (size, max, limit) = (census.size(), census.max(), census.limit());
        Self { size, max, limit, shard: census.shard(), method: census.method().into(), answer }
    }
}

#[derive(Serialize)]
struct SummaryJson<'a> {
    sets: u64,
    unknown: u64,
    max_period: u64,
    max_preperiod: u64,
    sum_period: u128,
    sum_preperiod: u128,
    longest_period: Option<RowJson<'a>>,
    longest_preperiod: Option<RowJson<'a>>,
    first_unknown: Option<RowJson<'a>>,
}

impl<'a> From<&'a CensusSummary> for SummaryJson<'a> {
    fn from(summary: &'a CensusSummary) -> Self {
        Self {
            sets: summary.sets(),
            unknown: summary.unknown(),
            max_period: summary.max_period(),
            max_preperiod: summary.max_preperiod(),
            sum_period: summary.sum_period(),
            sum_preperiod: summary.sum_preperiod(),
            longest_period: summary.longest_period().map(RowJson::from),
            longest_preperiod: summary.longest_preperiod().map(RowJson::from),
            first_unknown: summary.first_unknown().map(RowJson::from),
        }
    }
}

/// Runs the census as a JSON array, and keeps how it ended, which serde's errors cannot carry.
struct Rows<'a>(&'a CensusReport, &'a RefCell<Result<CensusSummary>>);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(report, ending) = self;
        let mut rows = serializer.serialize_seq(None)?;
        let mut unwritten = None;
        let ended = report.census.for_each_row(&report.budget, |row| {
            unwritten = rows.serialize_element(&RowJson::from(row)).err();
            unwritten.as_ref().map_or(Ok(()), |_| Err(crate::Error::input("a row was not written")))
        });
        if let Some(error) = unwritten {
            return Err(error);
        }
        let failed = ended.is_err();
        *ending.borrow_mut() = ended;
        if failed { Err(S::Error::custom("the census failed")) } else { rows.end() }
    }
}

/// The summary that [`Rows`] left.
struct Totals<'a>(&'a RefCell<Result<CensusSummary>>);

impl Serialize for Totals<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.borrow().as_ref().ok().map(SummaryJson::from).serialize(serializer)
    }
}

impl CensusReport {
    /// Refuses a census that cannot start.
    pub fn new(census: Census, budget: &Budget) -> Result<Self> {
        census.check_rows(budget)?;
        Ok(Self { census, budget: budget.clone() })
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        #[derive(Serialize)]
        struct Answer<'a> {
            rows: Rows<'a>,
            #[serde(flatten)]
            totals: Totals<'a>,
        }
        let ending = RefCell::new(Ok(CensusSummary::default()));
        let answer = Answer { rows: Rows(self, &ending), totals: Totals(&ending) };
        let written = json(out, &CensusJson::new(&self.census, answer));
        ending.into_inner().and(written)
    }

    fn write_csv(&self, out: &mut dyn Write) -> Result<()> {
        let mut table = Csv::new(out, &["set", "status", "preperiod", "period"])?;
        let (mut set, mut digits) = (String::new(), [itoa::Buffer::new(); 2]);
        self.census.for_each_row(&self.budget, |row| {
            let [preperiod, period] = &mut digits;
            let preperiod = row.preperiod().map_or("", |number| preperiod.format(number));
            let period = row.period().map_or("", |number| period.format(number));
            // Spaces, since a spreadsheet reads 1,234 as one number.
            table.row([spell(row.set(), ' ', &mut set), row.status(), preperiod, period])
        })?;
        table.finish()
    }

    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let census = &self.census;
        let width = (census.size() as usize * (census.max().to_string().len() + 1) - 1).max(3);
        writeln!(out, "{:width$}  preperiod     period", "set")?;
        let mut set = String::new();
        let summary = census.for_each_row(&self.budget, |row| {
            let set = spell(row.set(), ',', &mut set);
            Ok(match row.preperiod().zip(row.period()) {
                Some((preperiod, period)) => {
                    writeln!(out, "{set:width$}  {preperiod:9}  {period:9}")
                }
                None => writeln!(out, "{set:width$}    unknown    unknown"),
            }?)
        })?;
        writeln!(out)?;
        describe(census, &summary, out)
    }
}

impl Report for CensusReport {
    const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Csv];

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        match format {
            Format::Json => self.write_json(out),
            Format::Csv => self.write_csv(out),
            _ => self.write_text(out),
        }
    }
}

impl CensusSummaryReport {
    /// The report of `summary`, which is that of `census`.
    pub fn new(census: Census, summary: CensusSummary) -> Self {
        Self { census, summary }
    }
}

impl Report for CensusSummaryReport {
    const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Csv];

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        let totals = SummaryJson::from(&self.summary);
        match format {
            Format::Json => json(out, &CensusJson::new(&self.census, totals)),
            Format::Csv => {
                let cells = [
                    ("sets", totals.sets.into()),
                    ("unknown", totals.unknown.into()),
                    ("max_period", totals.max_period.into()),
                    ("max_preperiod", totals.max_preperiod.into()),
                    ("sum_period", totals.sum_period),
                    ("sum_preperiod", totals.sum_preperiod),
                ];
                let mut table = Csv::new(out, &cells.map(|(name, _)| name))?;
                table.row(cells.map(|(_, total)| total.to_string()))?;
                table.finish()
            }
            _ => describe(&self.census, &self.summary, out),
        }
    }
}

/// A set as rule text, in `text`.
fn spell<'a>(set: &[u64], separator: char, text: &'a mut String) -> &'a str {
    text.clear();
    for &amount in set {
        text.push_str(itoa::Buffer::new().format(amount));
        text.push(separator);
    }
    text.trim_end_matches(separator)
}

fn describe(census: &Census, summary: &CensusSummary, out: &mut dyn Write) -> Result<()> {
    let (sets, moves) = (counted(summary.sets(), "set"), counted(census.size(), "move"));
    write!(out, "{sets} of {moves} from 1..{}", census.max())?;
    match census.shard() {
        (_, 1) => writeln!(out, ".")?,
        (index, shards) => writeln!(out, ", in shard {index} of {shards}.")?,
    }
    let name = |row: &CensusRow| format!("S({})", spell(row.set(), ',', &mut String::new()));
    if let Some(row) = summary.first_unknown() {
        let (unknown, limit) = (counted(summary.unknown(), "set"), grouped(census.limit()));
        writeln!(
            out,
            "No period is proved by heap {limit} for {unknown}, first for {}.",
            name(row)
        )?;
    }
    let proved = summary.sets() - summary.unknown();
    for (what, holder, most, sum) in [
        ("period:   ", summary.longest_period(), summary.max_period(), summary.sum_period()),
        (
            "preperiod:",
            summary.longest_preperiod(),
            summary.max_preperiod(),
            summary.sum_preperiod(),
        ),
    ] {
        if let Some(row) = holder {
            let mean = sum as f64 / proved as f64;
            writeln!(
                out,
                "Longest {what} {}, first in {}; mean {mean:.1}.",
                grouped(most),
                name(row)
            )?;
        }
    }
    if proved > 0 {
        writeln!(out, "Each period is proved: {}.", census.method())?;
    }
    Ok(())
}
