//! `heap losing` and `heap records`: lists of heaps.

use std::io::Write;

use serde::Serialize;

use super::{ALL_FORMATS, PAGE, TABLE_FORMATS, method_line, name, pairs, paragraph, share};
use crate::heap::{HeapRule, Losing, Records};
use crate::report::{Csv, Format, Report, Stream, columns, counted, grouped, json};
use crate::{Play, Result};

/// The losing heaps.
#[derive(Debug)]
pub struct LosingReport<'a> {
    /// The game.
    pub rule: &'a HeapRule,
    /// How it is played.
    pub play: Play,
    /// The heaps.
    pub losing: Losing,
    /// The index of the first in a b-file.
    pub offset: i64,
}

#[derive(Serialize)]
#[serde(bound = "Stream<I>: Serialize")]
struct LosingJson<'a, I> {
    rule: String,
    to: u64,
    misere: bool,
    method: &'a str,
    count: u128,
    last: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    losing: Option<Stream<I>>,
}

impl LosingReport<'_> {
    fn title(&self) -> String {
        let play = if self.play.is_misere() { " in misère play" } else { "" };
        format!("Losing heaps of {}{play}, up to {}", name(self.rule), grouped(self.losing.bound()))
    }

    fn json(&self, out: &mut dyn Write, listed: bool) -> Result<()> {
        let Self { rule, play, losing, .. } = self;
        json(
            out,
            &LosingJson {
                rule: rule.to_string(),
                to: losing.bound(),
                misere: play.is_misere(),
                method: losing.method(),
                count: losing.count(),
                last: losing.last(),
                losing: listed.then(|| Stream::new(losing.iter())),
            },
        )
    }

    fn text(&self, out: &mut dyn Write, listed: bool) -> Result<()> {
        let losing = &self.losing;
        writeln!(out, "{}\n", self.title())?;
        if let Some(last) = losing.last() {
            if listed {
                paragraph(out, losing.iter())?;
                writeln!(out)?;
            }
            let (count, share) = (losing.count(), share(losing.count(), 0, losing.bound()));
            writeln!(
                out,
                "{} ({share}), of which the last is {}.",
                counted(count, "heap"),
                grouped(last)
            )?;
        } else {
            writeln!(out, "There are none.")?;
        }
        method_line(out, losing.method())
    }
}

impl Report for LosingReport<'_> {
    const FORMATS: &'static [Format] = ALL_FORMATS;

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        let numbered = || (i128::from(self.offset)..).zip(self.losing.iter());
        match format {
            Format::Text => self.text(out, true),
            Format::Json => self.json(out, true),
            Format::Csv => {
                writeln!(out, "index,heap")?;
                pairs(out, b',', numbered())
            }
            Format::Bfile => {
                writeln!(out, "# {}. Method: {}.", self.title(), self.losing.method())?;
                pairs(out, b' ', numbered())
            }
        }
    }
}

/// How many losing heaps there are, and the last.
#[derive(Debug)]
pub struct LosingSummaryReport<'a>(pub LosingReport<'a>);

impl Report for LosingSummaryReport<'_> {
    const FORMATS: &'static [Format] = TABLE_FORMATS;

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        match format {
            Format::Json => self.0.json(out, false),
            Format::Csv => {
                let last = self.0.losing.last().map(|last| last.to_string());
                let mut table = Csv::new(out, &["count", "last"])?;
                table.row([self.0.losing.count().to_string(), last.unwrap_or_default()])?;
                table.finish()
            }
            _ => self.0.text(out, false),
        }
    }
}

/// The first heap of each value.
#[derive(Debug)]
pub struct RecordsReport<'a> {
    /// The game.
    pub rule: &'a HeapRule,
    /// The last heap that was looked at.
    pub last: u64,
    /// The heaps.
    pub records: Records,
    /// The index of value 0 in a b-file.
    pub offset: i64,
}

impl Report for RecordsReport<'_> {
    const FORMATS: &'static [Format] = ALL_FORMATS;

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        #[derive(Serialize)]
        struct Json<'a> {
            rule: String,
            to: u64,
            method: &'a str,
            records: &'a [Option<u64>],
        }
        let (heaps, method) = (self.records.heaps(), self.records.method());
        let title = format!(
            "First heap of each value in {}, up to {}",
            name(self.rule),
            grouped(self.last)
        );
        match format {
            Format::Json => json(
                out,
                &Json { rule: self.rule.to_string(), to: self.last, method, records: heaps },
            ),
            Format::Csv => {
                let mut table = Csv::new(out, &["value", "heap"])?;
                for (value, heap) in heaps.iter().enumerate() {
                    table.row([
                        value.to_string(),
                        heap.map(|heap| heap.to_string()).unwrap_or_default(),
                    ])?;
                }
                table.finish()
            }
            Format::Bfile => {
                writeln!(out, "# {title}. Method: {method}.")?;
                pairs(
                    out,
                    b' ',
                    (i128::from(self.offset)..).zip(heaps.iter().map_while(|&heap| heap)),
                )?;
                if let Some(value) = heaps.iter().position(Option::is_none) {
                    writeln!(out, "# No heap so far has value {value}, and a b-file has no gaps.")?;
                }
                Ok(())
            }
            Format::Text => {
                writeln!(out, "{title}\n")?;
                for (first, page) in (0..).step_by(PAGE).zip(heaps.chunks(PAGE)) {
                    let rows = (first..).zip(page).map(|(value, heap): (usize, _)| {
                        vec![value.to_string(), heap.map_or("none".into(), |heap| heap.to_string())]
                    });
                    let heading = vec!["value".into(), "first heap".into()];
                    columns(out, 0, &[heading].into_iter().chain(rows).collect::<Vec<_>>())?;
                }
                method_line(out, method)
            }
        }
    }
}
