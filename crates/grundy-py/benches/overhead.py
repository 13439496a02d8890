"""Times Python's calls and the cluster's census beside the same work on the command line.

cargo build --release
pip install './crates/grundy-py[cluster]'
python crates/grundy-py/benches/overhead.py calls
python crates/grundy-py/benches/overhead.py cluster --size 3 --max 560
"""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import grundy

RELEASE = Path(__file__).parents[3] / "target/release/grundy"

# A summary prints next to nothing, so its time is that of the work in Rust.
CALLS: dict[str, Callable[[], object]] = {
    "heap values squares --to 6e6 --summary": lambda: grundy.heap("squares").values(6e6),
    "heap losing squares --to 2e8 --summary": lambda: grundy.heap("squares").losing(2e8),
    "heap period 0.007 --limit 1e5": lambda: grundy.heap("0.007").period(limit=1e5),
    "heap census --size 3 --max 300 --summary": lambda: grundy.census(3, 300),
}


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def run(*line: object) -> tuple[float, object]:
    """How long a command takes, and its JSON."""
    start = time.perf_counter()
    found = subprocess.run([*map(str, line), "--json"], stdout=subprocess.PIPE, check=True)
    return time.perf_counter() - start, json.loads(found.stdout)


def row(name: str, rust: float, python: float) -> None:
    print(f"{name:44}{rust:8.2f} s{python:8.2f} s{python / rust - 1:+10.1%}", flush=True)


def calls(binary: Path, repeats: int) -> None:
    grundy.heap("1").values(0)  # Imports NumPy.
    for line, call in CALLS.items():
        pairs = [(run(binary, *shlex.split(line))[0], seconds(call)) for _ in range(repeats)]
        row(line, min(rust for rust, _ in pairs), min(python for _, python in pairs))
    small = partial(grundy.heap("1,3,4").solve, [2, 3, 8, 10])
    each = seconds(lambda: [small().value for _ in range(1000)]) / 1000
    print(f"A tiny call takes {each * 1e6:.0f} microseconds.")


def cluster(binary: Path, size: int, most: int, counts: list[int]) -> None:
    """The cluster's time includes starting it and writing every row; the command line's neither."""
    job, times = ["census", "--size", size, "--max", most], []
    for workers in counts:
        rust, expected = run(binary, "heap", *job, "--summary", "--threads", workers)
        with tempfile.TemporaryDirectory() as folder:
            driver = [sys.executable, "-m", "grundy.cluster", *job, "--out", folder]
            python, found = run(*driver, "--workers", workers)
        if found != expected:
            sys.exit(f"the summaries differ: {found} and {expected}")
        row(f"census of {size} from {most}, workers: {workers}", rust, python)
        times.append(python)
    for workers, taken in zip(counts[1:], times[1:], strict=True):
        print(f"{workers} workers are {times[0] / taken:.2f} times as fast as {counts[0]}.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Times Python beside the command line.")
    parser.add_argument("what", choices=["calls", "cluster"])
    parser.add_argument("--binary", type=Path, default=RELEASE)
    parser.add_argument("--repeats", type=int, default=3, help="of each call; the best counts")
    parser.add_argument("--size", type=int, default=3)
    parser.add_argument("--max", type=int, default=560)
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2])
    options = parser.parse_args()
    print(f"{'':44}{'Rust':>10}{'Python':>10}{'overhead':>10}")
    if options.what == "calls":
        calls(options.binary, options.repeats)
    else:
        cluster(options.binary, options.size, options.max, options.workers)


if __name__ == "__main__":
    main()
