//! A program written against the first release of `grundy-plot`. It must keep working as it is.

#![cfg(test)]

use grundy_plot::{Axis, Budget, Chart, Diagram, Look, Result};

#[test]
fn a_chart_and_a_diagram() -> Result<()> {
    let chart = Chart::new("Parity", Axis::linear("heap", 0..=9), Axis::linear("value", 0..=1));
    let picture =
        chart.with_points("heap", (0..=9).map(|heap| (heap, heap % 2)), &Budget::default())?.draw();
    assert!(picture.svg()?.contains("Parity") && picture.png()?.starts_with(b"\x89PNG"));

    let mut diagram = Diagram::new("One move");
    let (from, to) = (diagram.node("a", "*1", Look::Light), diagram.node("b", "*0", Look::Dark));
    diagram.edge(from, to, true);
    assert!(diagram.dot().contains("->") && diagram.draw()?.svg()?.contains("One move"));
    Ok(())
}
