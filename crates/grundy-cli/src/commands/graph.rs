//! `grundy graph`.

use std::path::PathBuf;

use grundy::matrix::GraphGame;
use grundy::report::graph::GraphReport;
use grundy::{Budget, Result, picture};

use crate::context::Context;
use crate::drawing::DiagramFlag;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  grundy graph solve moves.txt --diagram game.svg
  grundy graph solve game.dot --at start
  grundy graph solve edges.csv --summary --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// Win, loss or draw, the value and the best move of every node
    ///
    /// The file is an edge list (`a b`, `a,b` or `a -> b`, a move from a to b) or a DOT digraph.
    /// The player who cannot move loses, and play that never ends is a draw.
    #[command(after_help = EXAMPLES)]
    Solve(Solve),
}

#[derive(clap::Args)]
struct Solve {
    /// The graph, or - for standard input
    file: PathBuf,
    /// Give the outcome and the winning moves of this node
    #[arg(long, value_name = "NAME", allow_negative_numbers = true)]
    at: Option<String>,
    /// Give only the numbers of nodes, wins, losses and draws
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    diagram: DiagramFlag,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        let Verb::Solve(solve) = self.verb;
        context.answer(|budget| solve.report(context, budget))
    }
}

impl Solve {
    fn report(&self, context: &Context, budget: &Budget) -> Result<GraphReport> {
        let canvas = self.diagram.open()?;
        let game = GraphGame::open(&self.file, budget)?;
        game.notes().iter().for_each(|note| context.note(note));
        let solution = game.solve(budget)?;
        let at = self.at.as_deref().map(|name| solution.node(name)).transpose()?;
        if let Some(canvas) = canvas {
            canvas.diagram(&picture::graph("A game on a graph", &solution)?)?;
        }
        Ok(GraphReport { solution, at, summary: self.summary, max_moves: context.max_moves() })
    }
}
