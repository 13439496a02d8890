//! `grundy sum`.

use grundy::report::sum::SumReport;
use grundy::sum::{Position, misere_refusal};
use grundy::{Error, Result};

use super::group::DihedralName;
use crate::context::Context;
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "\
A PART is one argument:
  a heap       1,3,4:9  squares:100  kayles:7  (any rule of `grundy heap`, a colon, the size)
  a group      'gen(S4)'  'dng(Z6)'
  a Nim heap   '*3'
  a grid game  'grid(k,0 0,k k,k):3,5'
  a file       'matrix(game.txt):4'  'graph(game.csv):start'

Examples:
  grundy sum 1,3,4:9 squares:100 'gen(S4)' '*3'
  grundy sum kayles:7 'grid(k,0 0,k k,k):4,6' --json")]
pub(crate) struct Args {
    #[command(flatten)]
    parts: Parts,
}

/// The arguments that state a sum.
#[derive(clap::Args)]
pub(crate) struct Parts {
    /// The positions to add, such as 1,3,4:9 or 'gen(S4)' or '*3'
    #[arg(value_name = "PART", required = true)]
    parts: Vec<String>,
    /// What the n of Dn counts, which for even n must be said
    #[arg(long, value_enum, ignore_case = true)]
    dihedral: Option<DihedralName>,
    /// Taken only to say why it cannot be
    #[arg(long, hide = true)]
    misere: bool,
}

impl Parts {
    pub(crate) fn read(&self, context: &Context) -> Result<Vec<Position>> {
        if self.misere {
            return Err(misere_refusal());
        }
        let (dihedral, mut positions) = (self.dihedral.map(Into::into), Vec::new());
        for text in self.parts.iter().filter(|text| text.trim() != "+") {
            let position = Position::parse_with_files(text, dihedral, context.budget())?;
            position.notes().iter().for_each(|note| context.note(note));
            positions.push(position);
        }
        if positions.is_empty() {
            return Err(Error::input("the sum has no part").with_help("name one, as squares:100"));
        }
        Ok(positions)
    }
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        context.answer(|budget| {
            SumReport::new(&self.parts.read(context)?, context.max_moves(), budget)
        })
    }
}
