"""`python -m grundy.cluster census`."""

import argparse
import json
import sys

from .. import LimitError
from . import ClusterError, census

EXAMPLES = """\
Examples:
  python -m grundy.cluster census --size 4 --max 30 --out census-4-30
  python -m grundy.cluster census --size 3 --max 2000 --out big --scheduler tcp://head:8786

Exit status: 0 an answer, 1 the cluster failed, 2 bad input, 3 past a limit."""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m grundy.cluster")
    command = parser.add_subparsers(required=True, metavar="COMMAND").add_parser(
        "census",
        help="the period of every subtraction set of a given size",
        description="Writes a census to a folder of Parquet files, and prints its summary.\n"
        "A rerun skips the finished shards.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    flag = command.add_argument
    flag("--size", required=True, metavar="K", help="how many moves each set has")
    flag("--max", required=True, metavar="M", help="the largest move")
    flag("--out", required=True, metavar="DIR", help="the folder of the census")
    flag("--scheduler", metavar="ADDRESS", help="a Dask scheduler [default: a local cluster]")
    flag("--workers", type=int, metavar="N", help="local processes [default: one for each core]")
    flag("--limit", metavar="N", help="look at the heaps 0..N of each set only")
    flag("--shards", type=int, metavar="N", help="how many files [default: by the census's size]")
    flag("--json", action="store_true", help="print the summary as JSON")
    return parser


def _show_progress(done: int, shards: int) -> None:
    print(f"{done} of {shards} shards", end="\r" if done < shards else "\r\033[K", file=sys.stderr)


def main() -> int:
    options = vars(_parser().parse_args())
    as_json = options.pop("json")
    try:
        answer = census(**options, progress=_show_progress if sys.stderr.isatty() else None)
    except KeyboardInterrupt:
        print("stopped; the same command goes on from the finished shards", file=sys.stderr)
        return 130
    except (ClusterError, LimitError, OSError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return {ClusterError: 1, LimitError: 3}.get(type(error), 2)
    print(json.dumps(answer.to_dict(), separators=(",", ":")) if as_json else answer)
    return 0


if __name__ == "__main__":
    sys.exit(main())
