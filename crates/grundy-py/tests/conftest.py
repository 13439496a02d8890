import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def command():
    """Runs the command line, which `GRUNDY` names unless it is the debug build."""
    binary = os.environ.get("GRUNDY", ROOT / "target/debug/grundy")

    def run(*arguments):
        return subprocess.run([binary, *map(str, arguments)], capture_output=True, text=True)

    return run
