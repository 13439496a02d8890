//! One module for each command.

mod census;
mod check;
mod completions;
mod graph;
mod grid;
mod group;
mod heap;
mod heap_pictures;
mod matrix;
mod play;
mod sum;

use grundy::Result;

use crate::context::Context;
use crate::status::Status;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Games on heaps of tokens: subtraction, all-but and octal games
    Heap(heap::Args),
    /// Games given as a strategy matrix, an adjacency list or an array
    Matrix(matrix::Args),
    /// Games on any directed graph, cycles included
    Graph(graph::Args),
    /// Games of moving a token on the quadrant
    Grid(grid::Args),
    /// The games GEN and DNG of generating a finite group
    Group(group::Args),
    /// Add positions of any families: the value, and a winning move
    Sum(sum::Args),
    /// Play against the perfect solver
    Play(play::Args),
    /// Verify a certificate with plain code
    Check(check::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        match self {
            Self::Heap(args) => args.run(context),
            Self::Matrix(args) => args.run(context),
            Self::Graph(args) => args.run(context),
            Self::Grid(args) => args.run(context),
            Self::Group(args) => args.run(context),
            Self::Sum(args) => args.run(context),
            Self::Play(args) => args.run(context),
            Self::Check(args) => args.run(context),
            Self::Completions(args) => args.run(),
        }
    }
}
