//! Running cargo and other programs for the workspace.

use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::Result;

/// The top of the checkout.
pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new("."))
}

/// The cargo that built this task, to be run in `folder`.
pub(crate) fn cargo(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(folder);
    command
}

/// What a command prints, if it succeeds. Its messages go straight to the terminal.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let ended = command
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| format!("{command:?}: {error}"))?;
    if !ended.status.success() {
        return Err(format!("{command:?} failed: {}", ended.status).into());
    }
    Ok(String::from_utf8(ended.stdout)?)
}

/// Every package that the workspace can use, with any features on any system.
pub(crate) fn packages() -> Result<Vec<Value>> {
    let arguments = ["metadata", "--format-version=1", "--all-features", "--locked"];
    let mut metadata: Value = serde_json::from_str(&output(cargo(root()).args(arguments))?)?;
    Ok(serde_json::from_value(metadata["packages"].take())?)
}
