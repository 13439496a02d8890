//! Strategy matrices.

use grundy::matrix::{AdjacencyList, DenseMatrix, Diagonal, MatrixGame, StrategyArray};
use grundy::report::counted;
use grundy::report::matrix::MatrixReport;
use grundy::sum::SolvedPart;
use grundy::{Budget, Nimber, picture};
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PySet};

use crate::answer::Answer;
use crate::arrays::{cells, gather, integers};
use crate::call::{Call, Limits};
use crate::convert::{Count, File, each, is_collection, number};
use crate::errors::{Called, expected};

const FORMS: &str = "a list, an array, a dictionary or a file";

/// A game whose positions count from 0, and whose moves all go down.
#[pyclass(frozen, module = "grundy")]
pub(crate) struct Matrix(MatrixGame);

/// Tells the three representations apart by the first item: position 0 has no move, so only an
/// adjacency list starts with an empty row.
fn from_items(items: &Bound<PyAny>, diagonal: Diagonal, budget: &Budget) -> Called<MatrixGame> {
    let py = items.py();
    // A data frame would give its headings as items, and an `np.matrix` its rows as matrices.
    let items = match items.hasattr("__array__")? {
        true => py.import("numpy")?.call_method1("asarray", (items,))?,
        false => items.clone(),
    };
    if items.is_instance_of::<PySet>() || !is_collection(&items) || items.len().is_err() {
        return Err(expected(FORMS, &items));
    }
    let Some(first) = items.try_iter()?.next().transpose()?.filter(is_collection) else {
        return Ok(
            StrategyArray::from_targets_with(cells(&items, budget)?, diagonal, budget)?.into()
        );
    };
    // The rows are converted one at a time, so that only the packed matrix is held.
    let mut failure = None;
    let rows = items.try_iter()?.map_while(|row| {
        let row = py.check_signals().and(row).map_err(Into::into);
        row.and_then(|row| cells(&row, budget)).map_err(|error| failure = Some(error)).ok()
    });
    let game = match first.is_empty()? {
        true => AdjacencyList::from_lists_with(rows, diagonal, budget).map(Into::into),
        false => DenseMatrix::from_rows_with(rows, diagonal, budget).map(Into::into),
    };
    failure.map_or_else(|| Ok(game?), Err)
}

/// A dictionary from positions to their options, as the lines of an adjacency list's file.
fn adjacency_lines(options: &Bound<PyAny>, budget: &Budget) -> Called<String> {
    let line = |from: &Bound<PyAny>| {
        let targets = cells(&options.get_item(from)?, budget)?;
        let targets: Vec<String> = targets.iter().map(i64::to_string).collect();
        Ok(format!("{}: {}\n", number(from)?, targets.join(" ")))
    };
    Ok(each(options, budget, line)?.concat())
}

/// The game of a strategy matrix, in which a one in row i, column j is a move from j down to i.
///
/// `source` is the rows of 0 and 1; an adjacency list such as `[[], [0]]` or `{1: [0]}`; one target
/// for each position, or -1; or a file. `representation` converts it to "dense", "list" or "array".
#[pyfunction]
#[pyo3(signature = (source, *, representation = None, ignore_diagonal = false, **limits))]
pub(crate) fn matrix(
    source: &Bound<PyAny>,
    representation: Option<&str>,
    ignore_diagonal: bool,
    limits: Option<&Limits>,
) -> Called<Matrix> {
    let (call, diagonal) =
        (Call::new(source.py(), limits)?, Diagonal::from_ignore(ignore_diagonal));
    let game = match File::of(source)? {
        Some(File::Named(path)) => call.run(|budget| MatrixGame::open(path, diagonal, budget))?,
        Some(File::Contents(bytes)) => {
            call.run(|budget| MatrixGame::read(&bytes[..], diagonal, budget))?
        }
        None if source.is_instance_of::<PyMapping>() => {
            let lines = adjacency_lines(source, &call.budget)?;
            call.run(|budget| MatrixGame::read(lines.as_bytes(), diagonal, budget))?
        }
        None => from_items(source, diagonal, &call.budget)?,
    };
    Ok(Matrix(match representation {
        Some(form) => call.run(|budget| game.convert(form.parse()?, budget))?,
        None => game,
    }))
}

#[pymethods]
impl Matrix {
    /// The arrays `values` and `w` of every position, and the winning moves of the position `at`.
    #[pyo3(signature = (at = None, *, max_moves = Count::MOVES, **limits))]
    fn solve(
        &self,
        py: Python,
        at: Option<Count>,
        max_moves: Count,
        limits: Option<&Limits>,
    ) -> Called<Answer> {
        let positions = self.0.positions();
        let (solution, values, w) = Call::new(py, limits)?.run(|budget| {
            let solution = self.0.solve_counting(budget)?;
            let values = gather(positions.into(), solution.values().map(Nimber::get), budget)?;
            let w = values.iter().map(|&value| u64::from(value != 0));
            let w = gather(positions.into(), w, &budget.less_memory(8 * positions))?;
            Ok((solution, values, w))
        })?;
        let at = at.map(|at| solution.position(at.0)).transpose()?;
        let (drawn, max_moves) = (solution.clone(), max_moves.length());
        let report = MatrixReport { solution, at: at.clone(), summary: false, max_moves };
        let mut answer = Answer::of(report.clone())
            .with_brief(MatrixReport { summary: true, ..report })
            .with_length(positions)
            .with_picture(move |_| picture::matrix("A strategy matrix", &drawn)?.draw());
        if let Some(at) = at {
            let part = (format!("matrix:{}", at.index()), SolvedPart::new(at.method().into(), at));
            answer = answer.with_part(move |_| Ok(part.clone()));
        }
        answer.with(py, "values", integers(py, values, positions)?)?.with(
            py,
            "w",
            integers(py, w, 1)?,
        )
    }

    fn __repr__(&self) -> String {
        let (positions, moves) = (self.0.positions(), self.0.move_count());
        format!(
            "<grundy.Matrix of {} and {}>",
            counted(positions, "position"),
            counted(moves, "move")
        )
    }
}
