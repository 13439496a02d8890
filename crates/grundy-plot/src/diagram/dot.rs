//! A diagram in Graphviz's language.

use std::collections::BTreeSet;

use super::Diagram;
use crate::font;

/// Text for the inside of quotes, where a backslash starts an escape.
fn escaped(text: &str) -> String {
    font::plain(text).replace('\\', r"\\").replace('"', r#"\""#)
}

/// Lines for a label, where Graphviz also reads `&name;` as an entity.
fn label<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let line = |text: &str| match text.contains(';') {
        true => escaped(text).replace('&', "&amp;"),
        false => escaped(text),
    };
    lines.into_iter().map(line).collect::<Vec<_>>().join(r"\n")
}

pub(super) fn write(diagram: &Diagram) -> String {
    // With the names as identifiers, the file reads back as the same game.
    let mut ids: Vec<String> = diagram.nodes.iter().map(|node| escaped(&node.name)).collect();
    if ids.iter().collect::<BTreeSet<_>>().len() < ids.len() {
        ids = (0..ids.len()).map(|index| index.to_string()).collect();
    }
    let heading = [diagram.heading.title.as_str()].into_iter().chain(diagram.heading.note.lines());
    let mut lines = vec![
        "digraph {".into(),
        format!(r#"  graph [label="{}", labelloc=t, fontname="sans-serif"];"#, label(heading)),
        r#"  node [shape=box, fontname="sans-serif"];"#.into(),
    ];
    for (id, node) in ids.iter().zip(&diagram.nodes) {
        let text = label([node.name.as_str()].into_iter().chain(node.detail.lines()));
        let rounded = if node.look.radius() > 0.0 { ",rounded" } else { "" };
        let dashed = if node.look.pen().dashed { ",dashed" } else { "" };
        let (fill, ink) = (node.look.fill(), node.look.fill().contrast());
        let style = format!(r#"style="filled{rounded}{dashed}", fillcolor="{fill}""#);
        lines.push(format!(r#"  "{id}" [label="{text}", {style}, fontcolor="{ink}"];"#));
    }
    let pens = [false, true].map(|bold| diagram.pen(bold));
    for edge in &diagram.edges {
        let (from, to, pen) = (&ids[edge.from], &ids[edge.to], pens[usize::from(edge.bold)]);
        let style = format!(r#"color="{}", penwidth={}"#, pen.colour, pen.width);
        lines.push(format!(r#"  "{from}" -> "{to}" [{style}];"#));
    }
    lines.join("\n") + "\n}\n"
}
