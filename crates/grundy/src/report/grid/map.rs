//! A region's outcomes or values, cell by cell.

use std::io::Write;

use serde::Serialize;

use super::{GameJson, RegionJson, mover};
use crate::grid::{Game, OutcomeMap, Player, Region, ValueMap};
use crate::picture::{self, Picture};
use crate::report::{Csv, Format, Report, Stream, json};
use crate::{Budget, Nimber, Outcome, Result};

/// The answer of `grundy grid map`.
#[derive(Debug)]
pub struct MapReport {
    game: Game,
    turn: Player,
    outcomes: OutcomeMap,
    values: Option<ValueMap>,
    colour: bool,
    plotted: bool,
}

#[derive(Serialize)]
struct MapJson<'a, O, V> {
    #[serde(flatten)]
    game: GameJson,
    turn: &'static str,
    region: RegionJson,
    outcomes: O,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<V>,
    method: &'a str,
}

impl MapReport {
    /// Maps the outcomes with `turn` to move, and the nim-values too if `values`.
    pub fn new(
        game: &Game,
        region: &Region,
        turn: Player,
        values: bool,
        budget: &Budget,
    ) -> Result<Self> {
        let values = values.then(|| game.value_map(region, budget)).transpose()?;
        let held = values.as_ref().and(region.cells().to_u64()).map_or(0, |cells| 4 * cells);
        let outcomes = game.outcome_map(region, &budget.less_memory(held))?;
        Ok(Self { game: game.clone(), turn, outcomes, values, colour: false, plotted: false })
    }

    /// Picks out the losing cells of the text with a terminal's colour.
    #[must_use]
    pub fn with_colour(mut self, colour: bool) -> Self {
        self.colour = colour;
        self
    }

    /// The map as a picture, which then takes the place of the one in the text.
    pub fn plot(&mut self, budget: &Budget) -> Result<Picture> {
        self.plotted = true;
        self.picture(budget)
    }

    /// The map as a picture.
    pub fn picture(&self, budget: &Budget) -> Result<Picture> {
        match &self.values {
            Some(values) => picture::grid_values(&self.game, values, budget),
            None => picture::grid_outcomes(&self.game, &self.outcomes, self.turn, budget),
        }
    }

    /// The outcomes, for either player to move.
    pub fn outcomes(&self) -> &OutcomeMap {
        &self.outcomes
    }

    /// The nim-values, if they were asked for.
    pub fn values(&self) -> Option<&ValueMap> {
        self.values.as_ref()
    }

    /// How the values were reached if they were asked for, and else the outcomes.
    pub fn method(&self) -> &str {
        self.values.as_ref().map_or(self.outcomes.method(), ValueMap::method)
    }

    fn write_csv(&self, out: &mut dyn Write) -> Result<()> {
        let (region, header) = (self.outcomes.region(), ["x", "y", "outcome", "value"]);
        let mut table = Csv::new(out, &header[..3 + usize::from(self.values.is_some())])?;
        let mut digits = [itoa::Buffer::new(); 3];
        for (y, row) in region.y().zip(self.outcomes.rows(self.turn)) {
            for (x, outcome) in region.x().zip(row) {
                let [of_x, of_y, of_value] = &mut digits;
                let value = self.values.as_ref().and_then(|values| values.value(x, y));
                let value = value.map(|value| of_value.format(value.get()));
                table.row(
                    [of_x.format(x), of_y.format(y), outcome.as_str()].into_iter().chain(value),
                )?;
            }
        }
        table.finish()
    }

    /// Draws rows of cells, bottom row first, as the text of each and whether it is lost.
    fn draw<T: AsRef<str>>(
        &self,
        out: &mut dyn Write,
        width: usize,
        rows: impl DoubleEndedIterator<Item = impl Iterator<Item = (T, bool)>>,
    ) -> Result<()> {
        let region = self.outcomes.region();
        let margin = region.y().end().to_string().len();
        writeln!(out, "{:>margin$}", "y")?;
        for (y, row) in region.y().rev().zip(rows.rev()) {
            let mut line = format!("{y:>margin$} |");
            for (text, lost) in row {
                let (on, off) =
                    if lost && self.colour { ("\x1b[1;31m", "\x1b[0m") } else { ("", "") };
                line.extend(std::iter::repeat_n(' ', width + 1 - text.as_ref().len()));
                line.extend([on, text.as_ref(), off]);
            }
            writeln!(out, "{line}")?;
        }
        // Labels end under their columns, as far apart as the widest needs.
        let (pitch, widest) = (width + 1, region.x().end().to_string().len());
        let every = [1, 5, 10].into_iter().find(|every| every * pitch > widest).unwrap_or(20);
        let (mut axis, mut labels) = (format!("{:margin$} +", ""), String::new());
        for x in region.x() {
            let label = (x % every as u64 == 0 || x == *region.x().start()).then(|| x.to_string());
            let end = axis.len() + pitch;
            let label = label.filter(|label| labels.is_empty() || labels.len() + label.len() < end);
            axis.extend(std::iter::repeat_n('-', width));
            axis.push(if label.is_some() && every > 1 { '+' } else { '-' });
            if let Some(label) = label {
                labels.extend(std::iter::repeat_n(
                    ' ',
                    end.saturating_sub(labels.len() + label.len()),
                ));
                labels.push_str(&label);
            }
        }
        Ok(writeln!(out, "{axis} x\n{labels}\n")?)
    }
}

impl Report for MapReport {
    const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Csv];

    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        let outcomes = self.outcomes.rows(self.turn);
        match (format, &self.values) {
            (Format::Csv, _) => return self.write_csv(out),
            (Format::Json, values) => {
                let answer = MapJson {
                    game: GameJson::new(&self.game),
                    turn: self.turn.as_str(),
                    region: RegionJson::new(self.outcomes.region()),
                    outcomes: Stream::new(
                        outcomes.map(|row| Stream::new(row.map(Outcome::as_str))),
                    ),
                    values: values.as_ref().map(|values| {
                        Stream::new(values.rows().map(|row| Stream::new(row.map(Nimber::get))))
                    }),
                    method: self.method(),
                };
                return json(out, &answer);
            }
            _ if self.plotted => {
                let lost = outcomes.flatten().filter(|outcome| !outcome.is_win()).count();
                let cells = crate::report::counted(self.outcomes.region().cells(), "cell");
                let (mover, lost) = (mover(&self.game, self.turn), crate::report::grouped(lost));
                writeln!(out, "Of the {cells} drawn, {mover} loses from {lost}.")?;
            }
            (_, Some(values)) => {
                let largest = values.rows().flatten().max().unwrap_or_default();
                let cell = |value: Nimber| (value.get().to_string(), value == 0);
                let width = largest.get().to_string().len();
                self.draw(out, width, values.rows().map(|row| row.map(cell)))?;
                writeln!(out, "Each cell shows its nim-value; the player to move loses at 0.")?;
            }
            (_, None) => {
                let cell =
                    |outcome: Outcome| if outcome.is_win() { (".", false) } else { ("#", true) };
                self.draw(out, 1, outcomes.map(|row| row.map(cell)))?;
                let mover = mover(&self.game, self.turn);
                writeln!(out, ".  {mover} wins\n#  {mover} loses")?;
            }
        }
        Ok(writeln!(out, "Method: {}.", self.method())?)
    }
}
