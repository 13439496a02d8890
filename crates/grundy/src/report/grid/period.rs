//! A double period, written as a puzzle's solution is.

use std::io::Write;
use std::ops::Range;

use serde::Serialize;

use super::{GameJson, mover};
use crate::grid::{Cell, Game, Period, Periodicity, Player};
use crate::report::{Format, Report, json};
use crate::{Budget, Result};

/// The most cells of a table whose winning classes are written out.
const MAX_LISTED: u64 = 1000;
/// The most classes that are written as pairs; more are grouped by x.
const MAX_PAIRS: usize = 10;

const NO_PROOF: &str = "search for a double period in doubling rectangles";

/// The answer of `grundy grid period`.
#[derive(Debug)]
pub struct PeriodReport {
    game: Game,
    found: Periodicity,
}

#[derive(Serialize)]
struct PeriodJson<'a> {
    #[serde(flatten)]
    game: GameJson,
    #[serde(flatten)]
    status: StatusJson,
    method: &'a str,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum StatusJson {
    Periodic { period: [u64; 2], preperiod: [u64; 2], classes: Option<ClassesJson> },
    Unknown { searched: [u64; 2] },
}

#[derive(Serialize)]
struct ClassesJson {
    first: Vec<[u64; 2]>,
    second: Vec<[u64; 2]>,
}

impl PeriodReport {
    /// Searches for the period.
    pub fn new(game: &Game, budget: &Budget) -> Result<Self> {
        Ok(Self { game: game.clone(), found: game.periodicity(budget)? })
    }

    /// The period, if one was proved.
    pub fn period(&self) -> Option<&Period> {
        match &self.found {
            Periodicity::Periodic(period) => Some(period),
            _ => None,
        }
    }

    fn searched(&self) -> [u64; 2] {
        match self.found {
            Periodicity::Unknown { searched, .. } => searched,
            _ => [0, 0],
        }
    }
}

impl Report for PeriodReport {
    fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        let method = self.period().map_or(NO_PROOF, Period::method);
        if format == Format::Json {
            let status =
                self.period().map_or(StatusJson::Unknown { searched: self.searched() }, |period| {
                    let ([px, py], classes) =
                        (period.length(), |player| Pattern { period, player }.classes());
                    let classes = (px * py <= MAX_LISTED).then(|| ClassesJson {
                        first: classes(Player::First),
                        second: classes(Player::Second),
                    });
                    StatusJson::Periodic {
                        period: [px, py],
                        preperiod: period.preperiod(),
                        classes,
                    }
                });
            return json(out, &PeriodJson { game: GameJson::new(&self.game), status, method });
        }
        match self.period() {
            Some(period) => write_period(period, out)?,
            None => write_unknown(self.searched(), out)?,
        }
        Ok(writeln!(out, "Method: {method}.")?)
    }
}

fn write_unknown([width, height]: [u64; 2], out: &mut dyn Write) -> Result<()> {
    write!(out, "Unknown: no period was proved. ")?;
    if width == 0 {
        writeln!(out, "Even the smallest search is past the limit on work or memory.")?;
    } else {
        writeln!(out, "The search reached {width} x {height} cells.")?;
    }
    Ok(writeln!(out, "There may be none along the axes; --max-work lets the search go further.")?)
}

fn write_period(period: &Period, out: &mut dyn Write) -> Result<()> {
    let ([qx, qy], [px, py]) = (period.preperiod(), period.length());
    let from = |start, letter| {
        if start == 0 { String::new() } else { format!(" from {letter} = {start}") }
    };
    let (x, y) = (from(qx, 'x'), from(qy, 'y'));
    writeln!(out, "Periodic: the outcomes repeat every {px} in x{x}, and every {py} in y{y}.\n")?;
    if (qx + px) * (qy + py) > MAX_LISTED {
        let region = format!("0..{},0..{}", qx + px - 1, qy + py - 1);
        return Ok(writeln!(
            out,
            "The table is too large to list: `grid map --region {region}` draws it.\n"
        )?);
    }
    for player in Player::BOTH.into_iter().take(if period.game().is_impartial() { 1 } else { 2 }) {
        let mut subject = mover(period.game(), player);
        subject[..1].make_ascii_uppercase();
        let cases = Pattern { period, player }.cases();
        if cases.is_empty() {
            writeln!(out, "{subject} never wins.\n")?;
        } else if cases == [""] {
            writeln!(out, "{subject} always wins.\n")?;
        } else {
            writeln!(out, "{subject} wins exactly when\n  {}.\n", cases.join("; or\n  "))?;
        }
    }
    Ok(())
}

/// Where one player wins.
struct Pattern<'a> {
    period: &'a Period,
    player: Player,
}

const LETTERS: [char; 2] = ['x', 'y'];

impl Pattern<'_> {
    fn wins(&self, x: u64, y: u64) -> bool {
        self.period.outcome(Cell::new(x, y), self.player).is_win()
    }

    /// Each residue along an axis, with a coordinate past the preperiod that has it.
    fn residues(&self, axis: usize) -> impl Iterator<Item = (u64, u64)> + use<> {
        let (start, length) = (self.period.preperiod()[axis], self.period.length()[axis]);
        (0..length).map(move |residue| (residue, residue + start.next_multiple_of(length)))
    }

    /// The winning residues past both preperiods, in ascending order.
    fn classes(&self) -> Vec<[u64; 2]> {
        let pairs = self.residues(0).flat_map(|x| self.residues(1).map(move |y| (x, y)));
        pairs.filter(|(x, y)| self.wins(x.1, y.1)).map(|(x, y)| [x.0, y.0]).collect()
    }

    /// The clauses that say a coordinate is past its preperiod and `wins`, unless none does.
    fn far(&self, axis: usize, wins: impl Fn(u64) -> bool) -> Option<Vec<String>> {
        let (letter, length) = (LETTERS[axis], self.period.length()[axis]);
        let won: Vec<u64> =
            self.residues(axis).filter(|&(_, at)| wins(at)).map(|(residue, _)| residue).collect();
        let some = (won.len() as u64) < length;
        let residues = some.then(|| format!("{letter} mod {length} {}", among(&won)));
        (!won.is_empty()).then(|| self.past(axis).into_iter().chain(residues).collect())
    }

    fn past(&self, axis: usize) -> Option<String> {
        let start = self.period.preperiod()[axis];
        (start > 0).then(|| format!("{} >= {start}", LETTERS[axis]))
    }

    /// Conditions, any one of which makes a win: the far cells, the strips along the two edges,
    /// and the corner.
    fn cases(&self) -> Vec<String> {
        let ([qx, qy], [px, py]) = (self.period.preperiod(), self.period.length());
        let mut cases: Vec<Vec<String>> = Vec::new();
        let classes = self.classes();
        let mixed = (classes.len() as u64) < px * py && px > 1 && py > 1;
        if mixed && (1..=MAX_PAIRS).contains(&classes.len()) {
            let pairs: Vec<String> = classes.iter().map(|[x, y]| format!("({x}, {y})")).collect();
            let pairs = format!("(x mod {px}, y mod {py}) {}", among(&pairs));
            cases.push([self.past(0), self.past(1), Some(pairs)].into_iter().flatten().collect());
        } else {
            let column = |x| self.far(1, |y| self.wins(x, y));
            for (_, ys) in group(self.residues(0).map(|(_, x)| x), column) {
                let xs = self.far(0, |x| column(x).as_ref() == Some(&ys));
                cases.push(xs.into_iter().flatten().chain(ys).collect());
            }
        }
        let near =
            |axis: usize, range: Range<u64>, clauses: &dyn Fn(u64) -> Option<Vec<String>>| {
                let named = |(at, rest): (Vec<u64>, Vec<String>)| {
                    [format!("{} {}", LETTERS[axis], among(&at))].into_iter().chain(rest).collect()
                };
                group(range, clauses).into_iter().map(named).collect::<Vec<Vec<String>>>()
            };
        cases.extend(near(0, 0..qx, &|x| self.far(1, |y| self.wins(x, y))));
        cases.extend(near(1, 0..qy, &|y| self.far(0, |x| self.wins(x, y))));
        cases.extend(near(0, 0..qx, &|x| {
            let ys: Vec<u64> = (0..qy).filter(|&y| self.wins(x, y)).collect();
            (!ys.is_empty()).then(|| vec![format!("y {}", among(&ys))])
        }));
        cases.iter().map(|clauses| clauses.join(" and ")).collect()
    }
}

/// Gathers the coordinates that have the same clauses, and drops those with none.
fn group(
    coordinates: impl Iterator<Item = u64>,
    clauses: impl Fn(u64) -> Option<Vec<String>>,
) -> Vec<(Vec<u64>, Vec<String>)> {
    let mut groups: Vec<(Vec<u64>, Vec<String>)> = Vec::new();
    for (at, clauses) in coordinates.filter_map(|at| Some((at, clauses(at)?))) {
        match groups.iter_mut().find(|group| group.1 == clauses) {
            Some(group) => group.0.push(at),
            None => groups.push((vec![at], clauses)),
        }
    }
    groups
}

/// `= 1`, or `is in {1, 2}`.
fn among(items: &[impl ToString]) -> String {
    match &items.iter().map(ToString::to_string).collect::<Vec<_>>()[..] {
        [only] => format!("= {only}"),
        items => format!("is in {{{}}}", items.join(", ")),
    }
}
