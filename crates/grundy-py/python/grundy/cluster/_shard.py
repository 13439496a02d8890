"""A census cut into shards, and the Parquet file of one shard."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from .._grundy import Job

FORMAT = 1
KIND = "subtraction-census"
MAX_SHARDS = 99_999_999
# By default a shard holds at most this many numbers, which bounds a worker's memory. A smaller
# census is still cut up, so that every worker has some.
NUMBERS_PER_SHARD = 4_000_000
SPREAD_SHARDS = 256
SPREAD_SETS = 1000

# Makes pandas keep the columns that may have gaps as integers.
_PANDAS = {
    "index_columns": [],
    "column_indexes": [],
    "columns": [
        {"name": name, "field_name": name, "pandas_type": "int64", "numpy_type": "Int64"}
        | {"metadata": None}
        for name in ("preperiod", "period")
    ],
}


@dataclass(frozen=True)
class Plan:
    """Everything that decides what a folder holds."""

    size: int
    max: int
    limit: int
    shards: int

    @classmethod
    def of(cls, job: Job, shards: int | None) -> "Plan":
        """The plan for a job. The default number of shards depends on the job alone."""
        most = min(job.sets, MAX_SHARDS)
        if shards is None:
            spread = min(SPREAD_SHARDS, -(-job.sets // SPREAD_SETS))
            shards = min(most, max(spread, -(-job.sets * (job.size + 2) // NUMBERS_PER_SHARD)))
        if not 1 <= shards <= most:
            raise ValueError(f"this census can have from 1 to {most} shards, not {shards}")
        return cls(job.size, job.max, job.limit, shards)

    def header(self) -> dict[str, int | str]:
        """The manifest, which each shard repeats."""
        return {"format": FORMAT, "kind": KIND, **asdict(self)}


def compute(plan: Plan, index: int) -> bytes:
    """Runs one shard, on a worker, and returns its file."""
    job = Job(plan.size, plan.max, plan.limit)
    (moves, preperiods, periods), totals = job.shard(index, plan.shards)
    unknown = periods == 0
    gaps = unknown if unknown.any() else None
    starts = np.arange(0, len(moves) + 1, plan.size)
    columns = {
        "set": pa.ListArray.from_arrays(pa.array(starts, pa.int32()), pa.array(moves, pa.int64())),
        "status": pa.DictionaryArray.from_arrays(unknown.view(np.int8), ["periodic", "unknown"]),
        "preperiod": pa.array(preperiods, pa.int64(), mask=gaps),
        "period": pa.array(periods, pa.int64(), mask=gaps),
    }
    footer = plan.header() | {"shard": index, "totals": totals.hex()}
    metadata = {"grundy": json.dumps(footer), "pandas": json.dumps(_PANDAS)}
    sink = pa.BufferOutputStream()
    pq.write_table(
        pa.table(columns, metadata=metadata),
        sink,
        compression="zstd",
        write_statistics=["preperiod", "period"],
        write_page_checksum=True,
    )
    return bytes(sink.getvalue())


def totals(plan: Plan, index: int, source: Path | bytes) -> bytes | None:
    """The totals in a shard's footer, or None if the file is cut short or is not Parquet."""
    try:
        found = pq.read_metadata(source if isinstance(source, Path) else pa.BufferReader(source))
    except pa.ArrowInvalid:
        return None
    try:
        footer = json.loads(found.metadata[b"grundy"])
        held = bytes.fromhex(footer.pop("totals"))
        if footer == plan.header() | {"shard": index}:
            return held
    except (AttributeError, KeyError, TypeError, ValueError):
        pass
    if isinstance(source, Path):
        raise ValueError(f"{source} is not shard {index} of this census; remove it")
    raise ValueError("a worker writes another format; install one version of grundy everywhere")
