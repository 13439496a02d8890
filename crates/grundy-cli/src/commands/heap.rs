//! `grundy heap`.

use grundy::Result;

use super::census;
use crate::context::Context;
use crate::status::Status;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// The period of every subtraction set of a given size
    Census(census::Args),
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<Status> {
        match self.verb {
            Verb::Census(args) => args.run(context),
        }
    }
}
