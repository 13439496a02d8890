//! The budget that suits this computer.

use sysinfo::System;

use crate::Budget;

/// The command line's default budget: every core, and half of the memory that the computer, or
/// the container, has.
pub fn machine_budget() -> Budget {
    let mut system = System::new();
    system.refresh_memory();
    let installed = system.total_memory();
    if installed == 0 {
        return Budget::default();
    }
    let contained = system.cgroup_limits().map(|limits| limits.total_memory);
    let usable = contained.filter(|&bytes| bytes > 0).unwrap_or(installed).min(installed);
    Budget::default().with_memory(usable / 2)
}
