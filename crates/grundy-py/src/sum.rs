//! Sums of positions from any families.

use grundy::report::sum::SumReport;
use grundy::sum::{Position, SolvedPart};
use grundy::{Error, Nimber, Part, Result};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::answer::Answer;
use crate::call::{Call, Limits};
use crate::convert::{Count, each, text};
use crate::errors::{Called, expected, warn};
use crate::group::read_dihedral;

/// Several parts that join a sum as one.
pub(crate) struct Together(Vec<(String, SolvedPart)>);

impl Together {
    pub(crate) fn join(mut parts: Vec<(String, SolvedPart)>) -> (String, SolvedPart) {
        if parts.len() == 1 {
            return parts.remove(0);
        }
        let names: Vec<&str> = parts.iter().map(|(name, _)| name.as_str()).collect();
        let mut methods: Vec<&str> = parts.iter().map(|(_, part)| part.method()).collect();
        methods.sort_unstable();
        methods.dedup();
        (format!("({})", names.join(" + ")), SolvedPart::new(methods.join("; "), Self(parts)))
    }
}

impl Part for Together {
    fn value(&self) -> Nimber {
        self.0.iter().map(|(_, part)| part.value()).sum()
    }

    /// Finds only moves to lower values, which are all that a sum asks for.
    fn move_to(&self, target: Nimber) -> Result<Option<String>> {
        let change = self.value() + target;
        let lowered = self.0.iter().find(|(_, part)| part.value() + change < part.value());
        let Some((name, part)) = lowered else { return Ok(None) };
        Ok(part.move_to(part.value() + change)?.map(|words| format!("in {name}, {words}")))
    }
}

/// The value and winning moves of a sum, in which each turn is a move in one part.
///
/// A part is text such as "1,3,4:9", "gen(S4)" or "*3", or the answer for a solved position.
#[pyfunction]
#[pyo3(signature = (*parts, dihedral = None, max_moves = Count::MOVES, **limits))]
pub(crate) fn sum(
    parts: &Bound<PyTuple>,
    dihedral: Option<&str>,
    max_moves: Count,
    limits: Option<&Limits>,
) -> Called<Answer> {
    let (py, dihedral) = (parts.py(), read_dihedral(dihedral)?);
    let call = Call::new(py, limits)?;
    let is_list = |part: &Bound<PyAny>| parts.len() == 1 && part.is_instance_of::<PyList>();
    let listed = parts.iter().find(is_list).unwrap_or_else(|| parts.clone().into_any());
    let solved = each(&listed, &call.budget, |part| {
        if let Some(text) = text(part)? {
            let position =
                call.run(|budget| Position::parse_with_files(&text, dihedral, budget))?;
            warn(py, position.notes())?;
            return Ok((position.to_string(), call.run(|budget| position.solve(budget))?));
        }
        let answer = part.cast::<Answer>().map_err(|_| expected("text or an answer", part))?;
        call.run(answer.get().part.as_ref().ok_or_else(|| {
            Error::input("this answer is not about one position")
                .with_help("solve a position, as with solve(at=...)")
        })?)
    })?;
    if solved.is_empty() {
        Err(Error::input("the sum has no part").with_help("name one, as 'squares:100'"))?;
    }
    let report = call.run(|_| SumReport::of_solved(solved.clone(), max_moves.length()))?;
    Ok(Answer::of(report).with_part(move |_| Ok(Together::join(solved.clone()))))
}
