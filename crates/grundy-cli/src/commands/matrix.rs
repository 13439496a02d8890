//! `grundy matrix`.

use grundy::{Error, Result};

use crate::context::Context;
use crate::status::Status;

#[derive(clap::Args)]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn run(self, _: &Context) -> Result<Status> {
        Err(Error::input("`matrix` is not built yet"))
    }
}
