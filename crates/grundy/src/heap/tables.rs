//! Files of positions, and b-files of values.

use grundy_core::internal::number::parse_u64;
use grundy_core::internal::text::{Cell, Row, number_rows};

use crate::{Error, Natural, Nimber, Result};

fn non_empty<T>(rows: Vec<T>, what: &str) -> Result<Vec<T>> {
    if rows.is_empty() {
        return Err(Error::input("there is no row of numbers")
            .with_help(format!("write {what} on each line")));
    }
    Ok(rows)
}

/// The heaps on each line.
pub fn read_positions(text: &str) -> Result<Vec<Vec<Natural>>> {
    let heaps = |row: Row<'_>| row.cells().map(|cell| cell.parse(str::parse)).collect();
    non_empty(number_rows(text).map(heaps).collect::<Result<_>>()?, "the heaps of one position")
}

/// The heap and the value on each line.
pub fn read_bfile(text: &str) -> Result<Vec<(u64, Nimber)>> {
    const LINE: &str = "a heap and its value";
    let term = |row: Row<'_>| match &row.cells().collect::<Vec<Cell<'_>>>()[..] {
        [heap, value] => Ok((heap.parse(parse_u64)?, value.parse(parse_u64)?.into())),
        cells => Err(Error::input(format!(
            "a b-file has 2 cells in a row, and this has {}",
            cells.len()
        ))
        .with_help(format!("write {LINE} on each line"))
        .at_line(row.line, None)),
    };
    non_empty(number_rows(text).map(term).collect::<Result<_>>()?, LINE)
}
