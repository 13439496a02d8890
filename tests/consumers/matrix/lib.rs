//! A program written against the first release of `grundy-matrix`. It must keep working as it is.

#![cfg(test)]

use grundy_matrix::petgraph::graph::DiGraph;
use grundy_matrix::{
    Budget, DenseMatrix, GraphGame, MatrixGame, Outcome, Representation, Result, StrategyArray,
};

#[test]
fn matrices_and_graphs() -> Result<()> {
    let budget = Budget::default();
    let array = StrategyArray::from_targets([-1, 0, 1, -1, -1], &budget)?;
    assert!(array.solve(&budget)?.values().eq([0, 1, 0, 0, 0]));
    let dense = DenseMatrix::from_rows([[0, 1, 1], [0, 0, 1], [0, 0, 0]], &budget)?;
    let list = MatrixGame::from(dense).convert(Representation::List, &budget)?;
    assert!(list.solve(&budget)?.position(2)?.winning_moves().eq([0]));

    let cycle = DiGraph::<(), ()>::from_edges([(0, 1), (1, 0)]);
    let solution = GraphGame::from_petgraph(&cycle, &budget)?.solve(&budget)?;
    assert!(solution.nodes().all(|node| node.outcome() == Outcome::Draw && node.value().is_none()));
    assert_eq!("a -> b".parse::<GraphGame>()?.solve(&budget)?.node("a")?.moves_to_end(), Some(1));
    Ok(())
}
