"""The driver: it hands shards to Dask a few at a time, and writes the files that come back.

Only the driver touches the folder. So the machines need share no disk, and a worker that
outlives its driver can do no harm.
"""

import logging
import os
import signal
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any
from uuid import uuid4

import dask.config
from dask.system import CPU_COUNT
from distributed import Client, LocalCluster, as_completed

from .._grundy import Answer, Job, LimitError, write_file
from . import _shard
from ._folder import claim, shard_path
from ._shard import Plan

LOOPBACK = "127.0.0.1"
CONNECT_SECONDS = 10
RETRIES = 2
# Shards in flight for each thread of the cluster, and how often the threads are counted.
SHARDS_PER_THREAD = 3
RECOUNT_SECONDS = 1
LOCAL_CONFIG = {
    # This sampling feeds only the dashboard, and would take time from the workers.
    "distributed.admin.system-monitor.gil.enabled": False,
    "distributed.admin.system-monitor.interval": "5s",
    "distributed.admin.tick.interval": "500ms",
    "distributed.worker.profile.enabled": False,
    # Dask has glibc give memory back at once, so each shard would fault its buffers in anew.
    "distributed.nanny.pre-spawn-environ.MALLOC_MMAP_THRESHOLD_": 32 << 20,
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": 128 << 20,
}

logger = logging.getLogger("grundy.cluster")


class ClusterError(RuntimeError):
    """The cluster failed. The finished shards are kept, and a rerun goes on from them."""


def census(
    size: int | str,
    max: int | str,
    out: str | os.PathLike[str],
    *,
    scheduler: str | Client | None = None,
    workers: int | None = None,
    limit: int | str | None = None,
    shards: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Answer:
    """Writes the rows of `grundy.census(size, max)` to the folder `out`, and returns its summary.

    Shards that are already there are skipped. `scheduler` is an address or a client; without one,
    `workers` local processes are started, by default one for each core. `progress` is called with
    the number of finished shards and their total.
    """
    if workers is not None and scheduler is not None:
        raise ValueError("a scheduler has its own workers; give a scheduler or workers, not both")
    if workers is not None and workers < 1:
        raise ValueError(f"a cluster needs at least one worker, not {workers}")
    job, folder = Job(size, max, limit), Path(out)
    totals, done = Job.merge([]), 0

    with claim(folder, Plan.of(job, shards), any_shards=shards is None) as plan:

        def count(shard: bytes) -> None:
            nonlocal totals, done
            totals, done = Job.merge([totals, shard]), done + 1
            if progress:
                progress(done, plan.shards)

        missing = _missing(folder, plan, count)
        if first := next(missing, None):
            local = min(workers or CPU_COUNT, plan.shards - done)
            with (
                _connect(scheduler, local) as client,
                closing(_results(client, plan, chain([first], missing))) as results,
            ):
                for index, contents in results:
                    shard = _shard.totals(plan, index, contents)
                    if shard is None:
                        raise ClusterError(f"shard {index} came back damaged")
                    write_file(shard_path(folder, index), contents)
                    count(shard)

    answer = job.answer(totals)
    if answer.sets != job.sets:
        raise ValueError(f"{folder} is damaged: it counts {answer.sets} sets, not {job.sets}")
    return answer


def _missing(folder: Path, plan: Plan, count: Callable[[bytes], None]) -> Iterator[int]:
    """The shards still to do. Those that are passed over are counted."""
    for index in range(1, plan.shards + 1):
        path = shard_path(folder, index)
        if not path.exists():
            yield index
        elif totals := _shard.totals(plan, index, path):
            count(totals)
        else:
            logger.warning("%s is damaged, and will be computed again", path)
            yield index


@contextmanager
def _connect(scheduler: str | Client | None, workers: int) -> Iterator[Client]:
    if isinstance(scheduler, Client):
        yield scheduler
        return
    with ExitStack() as stack:
        address = stack.enter_context(_local(workers)) if scheduler is None else scheduler
        try:
            client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except OSError as error:
            raise ClusterError(f"cannot reach a scheduler at {address}") from error
        stack.callback(client.close)
        if scheduler is None:
            # Ctrl-C reaches the workers too, but it is for the driver to close them.
            client.run(_ignore_interrupts)
        yield client


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _local(workers: int) -> LocalCluster:
    # Dask serves health checks even with no dashboard, so they too are kept to loopback.
    port = f"{LOOPBACK}:0"
    with dask.config.set(LOCAL_CONFIG):
        return LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host=LOOPBACK,
            protocol="tcp://",
            scheduler_port=0,
            dashboard_address=None,
            worker_dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": port},
            silence_logs=logging.ERROR,
        )


def _results(
    client: Client, plan: Plan, indices: Iterator[int]
) -> Generator[tuple[int, bytes], None, None]:
    """Each shard's file, as it is finished. Few are in flight, so memory stays level."""
    flying: dict[Any, int] = {}
    # Dask keeps a record of every group of tasks, so all the shards are of one group.
    group = f"census-{uuid4().hex}"
    finished = as_completed(loop=client.loop)
    try:
        threads, counted = sum(client.nthreads().values()), time.monotonic()
        if not threads:
            logger.warning("the scheduler has no worker yet; waiting for one")
        while True:
            room = SHARDS_PER_THREAD * max(threads, 1) - len(flying)
            for index in islice(indices, max(room, 0)):
                key = (group, index)
                future = client.submit(_shard.compute, plan, index, key=key, retries=RETRIES)
                flying[future] = index
                finished.add(future)
            if not flying:
                return
            future = next(finished)
            contents = future.result()
            future.release()
            yield flying.pop(future), contents
            if time.monotonic() > counted + RECOUNT_SECONDS:
                threads, counted = sum(client.nthreads().values()), time.monotonic()
    except (LimitError, ValueError):
        raise
    except Exception as error:
        # Dask has no common class for a dead scheduler, a task that kills workers, and the like.
        cause = f"{type(error).__name__}: {error}"
        raise ClusterError(f"the cluster failed ({cause}); run again to go on") from error
    finally:
        finished.clear()
        for future in flying:
            future.release()
