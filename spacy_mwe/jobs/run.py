"""Running one function over many shards: in this process, in several, or on a Dask cluster."""

import multiprocessing
import os
import pickle
import shutil
import signal
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from isal.isal_zlib import crc32
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from spacy_mwe.errors import InputError
from spacy_mwe.files import STDIN, replacing

TEXT_SHARD_CHARS = 200_000  # A few seconds of work for a pipeline.
CONNECT_SECONDS = 15
MAX_WINDOWS_JOBS = 61  # One process there cannot wait on more.
# After bad input, finished shards are kept only if they would take this long to redo.
WORTH_KEEPING_SECONDS = 60


class Shard(NamedTuple):
    """A piece of input. It travels to the worker whole, so workers need not see the files."""

    source: str
    size: int  # In bytes or characters, for the progress bar.
    content: Any


ShardWork = Callable[[Shard], bytes]
T = TypeVar("T")


class _Workers(NamedTuple):
    submit: Callable[[ShardWork, Shard], Any]
    threads: Callable[[], int]


def batches(
    items: Iterable[T], size_of: Callable[[T], int], limit: int
) -> Iterator[tuple[list[T], int]]:
    """Runs of items that just reach `limit`, each with its size."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= limit:
            yield batch, size
            batch, size = [], 0
    if batch:
        yield batch, size


def run_shards(
    work: ShardWork,
    shards: Iterable[Shard],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    folder: Path | None = None,
) -> Iterator[bytes]:
    """`work(shard)` for each shard, in order. `work` must pickle, as a `functools.partial` does.

    Results are kept in `folder` (see `resume_folder`). One that is already there is used again if
    `work` and the shard are the same as then.
    """
    waiting: deque[tuple[Shard, Path | None, Any]] = deque()
    # A batch job's log gets a line now and then; a short run shows nothing.
    interval = 0.2 if sys.stderr.isatty() else 30
    bar = tqdm(unit="B", unit_scale=True, delay=max(interval / 3, 1), mininterval=interval)

    def finish_oldest() -> bytes:
        shard, part, future = waiting.popleft()
        result = future.result()
        if part and not part.exists():
            with replacing(part) as scratch:
                scratch.write_bytes(result)
        bar.set_postfix_str(Path(shard.source).name, refresh=False)
        bar.update(shard.size)
        return result

    with bar, _dask(scheduler) if scheduler else _local(jobs) as workers:
        for number, shard in enumerate(shards):
            part = folder / f"{number}-{_checksum((work, shard))}" if folder else None
            future = _stored(part) if part and part.exists() else workers.submit(work, shard)
            waiting.append((shard, part, future))
            # Enough to keep every worker busy, and no more, so memory stays flat.
            while len(waiting) > 2 * workers.threads() or (waiting and waiting[0][2].done()):
                yield finish_oldest()
        while waiting:
            yield finish_oldest()


@contextmanager
def resume_folder(output: Path | None) -> Iterator[Path | None]:
    """A hidden folder beside `output` for finished shards. It outlives an interrupted block."""
    if output is None or output == STDIN or (output.exists() and not output.is_file()):
        yield None
        return
    folder = output.with_name(f".{output.name}.parts")
    resumed, started = folder.exists(), time.monotonic()
    if resumed:
        print(f"Resuming from the finished shards in {folder}", file=sys.stderr)
    try:
        yield folder
    except InputError:
        if not resumed and time.monotonic() - started < WORTH_KEEPING_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)
        raise
    shutil.rmtree(folder, ignore_errors=True)


def _stored(part: Path) -> Future[bytes]:
    future: Future[bytes] = Future()
    future.set_result(part.read_bytes())
    return future


def _checksum(value: object) -> str:
    class Sum:
        size = crc = 0

        def write(self, data: bytes) -> None:
            self.size, self.crc = self.size + memoryview(data).nbytes, crc32(data, self.crc)

    total = Sum()
    pickler = pickle.Pickler(total, protocol=4)
    pickler.fast = True  # No memo, so equal values give equal bytes.
    pickler.dump(value)
    return f"{total.size}-{total.crc:08x}"


@contextmanager
def _local(jobs: int) -> Iterator[_Workers]:
    if sys.platform == "win32":
        jobs = min(jobs, MAX_WINDOWS_JOBS)
    # A single job runs in a thread, while this one reads and unzips the next shard.
    # Several are spawned, because Polars can deadlock in a forked process.
    pool = (
        ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
        if jobs > 1
        else ThreadPoolExecutor(1)
    )
    try:
        yield _Workers(pool.submit, lambda: jobs)
    except BrokenExecutor:
        raise OSError("a worker was killed (out of memory?); run again to resume") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    def exit_with_parent() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    threading.Thread(target=exit_with_parent, daemon=True).start()
    os.environ["POLARS_MAX_THREADS"] = "1"
    threadpool_limits(1)


@contextmanager
def _dask(address: str) -> Iterator[_Workers]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError("--scheduler needs Dask: pip install 'spacy-mwe[dask]'") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None

    def submit(work: ShardWork, shard: Shard) -> Any:
        # Pickled here, so that Polars is first imported after its thread limit is set.
        task = pickle.dumps((work, shard))
        with warnings.catch_warnings():
            # Dask's advice is to scatter data, but scattered data is lost with its worker.
            warnings.filterwarnings("ignore", "Sending large graph")
            return client.submit(_run_on_cluster, task, pure=False)

    with client:
        if not client.nthreads():
            print("Waiting for the cluster's first worker", file=sys.stderr)
        try:
            yield _Workers(submit, lambda: max(sum(client.nthreads().values()), 1))
        except KilledWorker:
            raise OSError("one shard killed several workers (out of memory?)") from None


def _run_on_cluster(task: bytes) -> bytes:
    os.environ.setdefault("POLARS_MAX_THREADS", "1")
    work, shard = pickle.loads(task)
    with threadpool_limits(1):
        return work(shard)
