"""The folder of a census: its manifest, its lock and its shards."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import locket

from .._grundy import write_file
from ._shard import FORMAT, KIND, MAX_SHARDS, Plan

# Readers of Parquet pass over names that start with an underscore or a dot.
HIDDEN = ("_", ".")
MANIFEST = "_census.json"
LOCK = ".lock"
DRAFT = ".grundy-"
SHARD = re.compile(r"part-([0-9]{8})\.parquet")


def shard_path(folder: Path, index: int) -> Path:
    return folder / f"part-{index:08}.parquet"


@contextmanager
def claim(folder: Path, wanted: Plan, *, any_shards: bool) -> Iterator[Plan]:
    """Holds the folder for one run, and gives its plan. Another job's folder is left untouched.

    With `any_shards`, a folder that was begun with another number of shards keeps that number.
    """
    folder.mkdir(parents=True, exist_ok=True)
    _inspect(folder, wanted, any_shards)
    lock = locket.lock_file(folder / LOCK, timeout=0)
    try:
        lock.acquire()
    except locket.LockError:
        raise ValueError(f"{folder} is in use by a census that is still running") from None
    try:
        # Another run may have come and gone since the first look.
        plan = _inspect(folder, wanted, any_shards)
        if not (folder / MANIFEST).exists():
            write_file(folder / MANIFEST, f"{json.dumps(plan.header())}\n".encode())
        for name in _names(folder):
            if name.startswith(DRAFT):
                (folder / name).unlink()
        yield plan
    finally:
        lock.release()


def _names(folder: Path) -> Iterator[str]:
    with os.scandir(folder) as entries:
        yield from (entry.name for entry in entries)


def _inspect(folder: Path, wanted: Plan, any_shards: bool) -> Plan:
    plan = _read_manifest(folder / MANIFEST)
    if plan and plan != (replace(wanted, shards=plan.shards) if any_shards else wanted):
        raise ValueError(
            f"{folder} holds another job, with size {plan.size}, max {plan.max}, limit "
            f"{plan.limit} and {plan.shards} shards; ask for that job, or choose another folder"
        )
    for name in _names(folder):
        shard = SHARD.fullmatch(name)
        if not (name.startswith(HIDDEN) or (plan and shard and 1 <= int(shard[1]) <= plan.shards)):
            raise ValueError(
                f"{folder} holds {name!r}, which is no part of this census; "
                "move it, or choose another folder"
            )
    return plan or wanted


def _read_manifest(path: Path) -> Plan | None:
    damaged = ValueError(f"{path} is not the manifest of a census; choose another folder")
    try:
        found = json.loads(path.read_bytes())
    except FileNotFoundError:
        return None
    except (RecursionError, ValueError):
        raise damaged from None
    if not isinstance(found, dict) or found.get("kind") != KIND:
        raise damaged
    if found.get("format") != FORMAT:
        raise ValueError(
            f"{path} has format {found.get('format')!r}, and this version of grundy reads format "
            f"{FORMAT}; upgrade grundy, or choose another folder"
        )
    numbers = [found.get(name, "") for name in ("size", "max", "limit", "shards")]
    if any(type(number) is not int for number in numbers) or not 1 <= numbers[3] <= MAX_SHARDS:
        raise damaged
    return Plan(*numbers)
