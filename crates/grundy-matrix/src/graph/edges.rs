//! Edge lists: `a b`, `a,b` or `a -> b` on each line.

use std::borrow::Cow;

use grundy_core::internal::text::{self, Row, quote};
use grundy_core::{Error, Result};

use super::Builder;
use crate::matrix::is_rule;

/// The most rows of titles above the moves or their header.
pub(super) const MAX_TITLES: usize = 32;

const ARROWS: [&str; 4] = ["->", "→", "=>", "⟶"];
const DELIMITERS: [&str; 4] = [",", ";", "\t", "|"];
const HELP: &str = "write one move on each line, as `a b`, `a,b` or `a -> b`, with double quotes \
    round a name that holds a separator; a header `source,target,weight` allows more columns";

type Name<'a> = Cow<'a, str>;

pub(super) fn read(text: &str, graph: &mut Builder) -> Result<()> {
    let rows = || text::rows(text).filter(|row| !row.text.starts_with("```"));
    let top: Vec<Row<'_>> = rows().take(MAX_TITLES).collect();
    let Some(first) = top.first() else {
        return Err(Error::input("the graph has no nodes").with_help(HELP));
    };
    let start = first.text.trim();
    if ["{", "["].contains(&start)
        || ["{\"", "[[", "[{", "[\"", "[("].iter().any(|s| start.starts_with(s))
    {
        return Err(Error::input("a graph is an edge list or DOT, and this looks like JSON")
            .with_help(HELP)
            .at_line(first.line, None));
    }
    let header = header(&top);
    let wide = header.is_some_and(|at| top[at].cells().count() > 2);
    let titles = match header {
        Some(at) if top.get(at + 1).is_some_and(is_rule) => at + 2,
        Some(at) => at + 1,
        None => top.iter().position(|row| !is_title(row, text)).unwrap_or(0),
    };
    if header.is_none() && titles > 0 {
        let (line, title) = (first.line, quote(start));
        graph.notes.push(format!("line {line}, {title}, is taken as a title and not as a move"));
    }
    let is_caption =
        |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic) && !recurs(word, text);
    if titles == 0 && top.len() > 2 && first.cells().all(|cell| is_caption(&cell.text)) {
        let (line, row) = (first.line, quote(start));
        graph.notes.push(format!(
            "line {line}, {row}, is taken as a move; put # before it if it is a title or a header"
        ));
    }
    let mut lone = None;
    for row in rows().skip(titles) {
        if let Some((from, to)) = plain(row.text) {
            graph.named_edge(from, to)?;
            continue;
        }
        let path = path(&row, wide)?;
        if let [name] = &path[..] {
            graph.node(name)?;
            lone.get_or_insert_with(|| (row.line, quote(name)));
        }
        path.windows(2).try_for_each(|pair| graph.named_edge(&pair[0], &pair[1]))?;
    }
    if let Some((line, name)) = lone {
        graph.notes.push(format!("line {line} names the node {name} and gives it no move"));
    }
    Ok(())
}

/// Two names of letters and digits with one separator between them, as programs write.
fn plain(line: &str) -> Option<(&str, &str)> {
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let (from, rest) = line.split_at(line.bytes().take_while(is_name).count());
    let to = rest.strip_prefix(" -> ").or_else(|| rest.strip_prefix([' ', ',', '\t', ';']))?;
    (!from.is_empty() && !to.is_empty() && to.as_bytes().iter().all(is_name)).then_some((from, to))
}

/// Where the header is. Rows above it are titles, unless one is a move written as the header is.
fn header(top: &[Row<'_>]) -> Option<usize> {
    let at = top.iter().position(|row| {
        let words: Vec<String> = row.cells().take(2).map(|cell| cell.text.to_lowercase()).collect();
        words == ["source", "target"] || words == ["from", "to"]
    })?;
    let delimited = |row: &Row<'_>| fields(row, &DELIMITERS).len() > 1;
    let is_move = |row: &Row<'_>| {
        fields(row, &ARROWS).len() > 1
            || (row.cells().count() == 2 && delimited(row) == delimited(&top[at]))
    };
    (!top[..at].iter().any(is_move)).then_some(at)
}

/// Whether a row above the first move is a title: it is no move, and it does not start with
/// names that the rest of the file uses.
fn is_title(row: &Row<'_>, text: &str) -> bool {
    let is_used = |name: &str| {
        let mut others =
            text::rows(text).filter(|other| other.line > row.line && other.text.contains(name));
        recurs(name, text)
            && others.any(|other| {
                path(&other, true).is_ok_and(|path| path.iter().any(|used| used == name))
            })
    };
    let is_move = fields(row, &ARROWS).len() > 1
        || row.cells().any(|cell| is_link(&cell.text))
        || path(row, false).is_ok_and(|path| path.len() > 1);
    let lone = row.cells().nth(1).is_none();
    let worded = !is_move && (lone || row.is_heading());
    row.text.trim_start().starts_with('%')
        || (worded && !row.cells().take(2).all(|cell| is_used(&cell.text)))
}

fn recurs(word: &str, text: &str) -> bool {
    text.matches(word).nth(1).is_some()
}

/// An edge that is not a move from left to right.
fn is_link(cell: &str) -> bool {
    ["--", "<-", "←", "↔"].contains(&cell)
}

/// The pieces of a row between `marks`, outside quotes and before any comment. Empty pieces at
/// either end are dropped.
fn fields<'a>(row: &Row<'a>, marks: &[&str]) -> Vec<&'a str> {
    let (mut pieces, mut start, mut end, mut quoted) = (Vec::new(), 0, row.text.len(), false);
    for (at, c) in row.text.char_indices() {
        quoted ^= c == '"';
        if quoted || at < start {
            continue;
        }
        if c == '#' {
            end = at;
            break;
        }
        if let Some(mark) = marks.iter().find(|&mark| row.text[at..].starts_with(mark)) {
            pieces.push(row.text[start..at].trim());
            start = at + mark.len();
        }
    }
    pieces.push(row.text[start..end].trim());
    if marks == DELIMITERS {
        let first = pieces.iter().position(|piece| !piece.is_empty()).unwrap_or(0);
        let last = pieces.iter().rposition(|piece| !piece.is_empty()).unwrap_or(0);
        return pieces[first..=last].to_vec();
    }
    pieces
}

/// The nodes that a row names, each with a move to the next. A `wide` row may have more columns.
fn path<'a>(row: &Row<'a>, wide: bool) -> Result<Vec<Name<'a>>> {
    let fault = |what: &str| {
        Error::input(format!("{} {what}", quote(row.text.trim())))
            .with_help(HELP)
            .at_line(row.line, None)
    };
    let cells =
        |text: &'a str| Row { text, ..*row }.cells().map(|cell| cell.text).collect::<Vec<_>>();
    let (steps, mut all) = (fields(row, &ARROWS), cells(row.text));
    if all.get(1).is_some_and(|cell| is_link(cell))
        || steps.iter().rev().skip(1).any(|s| s.ends_with(['<', '-']))
    {
        return Err(fault("is not a move from left to right"));
    }
    if steps.len() > 1 {
        let name = |step| match <[_; 1]>::try_from(cells(step)) {
            Ok([name]) => Ok(name),
            Err(_) => Err(fault("does not have one name on each side of an arrow")),
        };
        return steps.into_iter().map(name).collect();
    }
    // Where commas part the columns, a space is part of a name.
    let columns = fields(row, &DELIMITERS);
    if columns.len() == 2 || (wide && columns.len() > 2) {
        let name = |column: &'a str| match <[_; 1]>::try_from(cells(column)) {
            Ok([name]) => Ok(name),
            Err(none) if none.is_empty() => Err(fault("has an empty name")),
            Err(_) => Ok(column.into()),
        };
        let balanced =
            |name: &str| name.matches(['(', '[']).count() == name.matches([')', ']']).count();
        if all.len() == 2 || columns[..2].iter().all(|column| balanced(column)) {
            return columns[..2].iter().copied().map(name).collect();
        }
    }
    // NetworkX writes each edge's attributes in braces.
    if all.len() > 2 && !wide && !all[2].starts_with('{') {
        return Err(fault(&format!("has {} cells, and a move has two", all.len())));
    }
    all.truncate(2);
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_reading_of_a_row_is_the_full_one() {
        let mut quick = 0;
        for from in ["a", "n_1", "", "é", "-1"] {
            for between in [" ", ",", "\t", ";", " -> ", "->", ", ", " # "] {
                for to in ["b", "07", "", "b c", "b;"] {
                    let text = format!("{from}{between}{to}");
                    if let Some((from, to)) = plain(&text) {
                        assert_eq!(path(&Row { line: 1, text: &text }, false).unwrap(), [from, to]);
                        quick += 1;
                    }
                }
            }
        }
        assert_eq!(quick, 20);
    }
}
