"""Plays deals here, in worker processes or on a Dask cluster, and hands them back in order."""

import pickle
import signal
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from functools import lru_cache
from importlib.machinery import PathFinder
from numbers import Integral
from typing import Any

from petlab.engine.errors import PetlabError, SetupError, whole

MAX_WORKERS = 256
BATCH_SECONDS = 0.25  # long enough to hide the cost of sending it, short enough to lose on Ctrl-C
IDLE_SECONDS = 20  # so that a worker does not long outlive a kernel that was killed

# A number of processes, -1 for one on each core, or a dask.distributed.Client.
Workers = Any


class WorkerLost(PetlabError):
    """The workers stopped before the deals were done."""


def checked_workers(workers: Workers) -> Workers:
    if hasattr(workers, "scheduler_info"):
        return workers
    if isinstance(workers, Integral) and workers == -1:
        return -1
    try:
        return whole(workers, "`workers`", 1, MAX_WORKERS)
    except SetupError as error:
        raise SetupError(f"{error} It may also be -1 for every core, or a Dask client.") from None


def play_deals(
    task: Callable[[int], Any], deals: range, workers: Workers, code: Iterable[object] = ()
) -> Generator[Any, None, None]:
    """`task(deal)` for each deal. `code` lists the functions and classes that a user may have written.

    Order matters even when a run is cut short: the first to finish would be the short games.
    """
    if workers == 1 or not deals:
        yield from map(task, deals)
        return
    import joblib

    parcel, size = _packed(task, code), 1
    backend: AbstractContextManager[Any] = nullcontext()
    if not isinstance(workers, int):
        backend, workers = joblib.parallel_config(backend="dask", client=workers), -1

    def batches() -> Iterator[Any]:
        start = 0
        while batch := deals[start : start + size]:
            start += len(batch)
            yield joblib.delayed(_play_batch)(parcel, batch)

    with backend:
        parallel = joblib.Parallel(n_jobs=workers, batch_size=1, return_as="generator")
    # joblib warns of the batches that a cancelled run leaves unused.
    warnings.filterwarnings("ignore", message=r".*tasks (have been|which were)", module=r"joblib\.parallel")
    try:
        with closing(parallel(batches())) as finished:
            for results, seconds in finished:
                size = _next_size(len(results), seconds)
                yield from results
    except Exception as error:  # a game's own faults are in its row, so this is the back end's
        raise _lost(error) from error


@contextmanager
def sigterm_as_ctrl_c() -> Iterator[None]:
    """A scheduler or `kill` stops a batch as Ctrl-C does, unless the program has a plan of its own."""
    if (
        threading.current_thread() is not threading.main_thread()
        or signal.getsignal(signal.SIGTERM) is not signal.SIG_DFL
    ):
        yield
        return
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def has_processes() -> bool:
    """False where Python cannot start any, as in a browser."""
    if sys.platform == "emscripten":
        return False
    import joblib

    return bool(joblib.effective_n_jobs(2) > 1)


class WorkerPool:
    """Plays deals in joblib's workers for a caller that must never wait. `close` it when done."""

    def __init__(
        self, task: Callable[[int], Any], deals: range, workers: int, code: Iterable[object]
    ) -> None:
        from joblib.externals.loky import ProcessPoolExecutor

        self._code, self._size = list(code), 1
        self.give(task, deals)
        self._most_sent = 4 * workers  # a second's work for each, as the caller may look seldom
        self._sent: deque[Any] = deque()
        self._executor = ProcessPoolExecutor(workers, timeout=IDLE_SECONDS)

    @property
    def is_idle(self) -> bool:
        return not self._deals and not self._sent

    def give(self, task: Callable[[int], Any], deals: range) -> None:
        """More to do, once the pool is idle."""
        self._parcel, self._deals = _packed(task, self._code), deals

    def finished(self) -> Iterator[Any]:
        """The results that are ready and next in order. More deals are sent in their place."""
        try:
            while self._sent and self._sent[0].done():
                results, seconds = self._sent.popleft().result()
                self._size = _next_size(len(results), seconds)
                yield from results
            while self._deals and len(self._sent) < self._most_sent:
                batch, self._deals = self._deals[: self._size], self._deals[self._size :]
                self._sent.append(self._executor.submit(_play_batch, self._parcel, batch))
        except Exception as error:
            raise _lost(error) from error

    def close(self) -> None:
        self._executor.shutdown(wait=False, kill_workers=True)


def _lost(error: Exception) -> WorkerLost:
    return WorkerLost(f"The workers stopped: {' '.join(str(error).split())[:200]}")


def _next_size(deals: int, seconds: float) -> int:
    return max(1, min(int(BATCH_SECONDS * deals / max(seconds, 1e-6)), 4 * deals))


def _play_batch(parcel: bytes, deals: range) -> tuple[list[Any], float]:
    task, start = _unpacked(parcel), time.perf_counter()
    return [task(deal) for deal in deals], time.perf_counter() - start


@lru_cache(maxsize=1)
def _unpacked(parcel: bytes) -> Any:
    """Once a run, so that whatever a game caches for its cards lasts from batch to batch."""
    return pickle.loads(parcel)


def _packed(task: object, code: Iterable[object]) -> bytes:
    import cloudpickle  # type: ignore[import-untyped]

    # A module that was loaded from a file by its path cannot be imported by name in a worker.
    for name in {getattr(part, "__module__", None) or "__main__" for part in code}:
        package = name.partition(".")[0]
        if (
            package not in ("petlab", "__main__")
            and name in sys.modules
            and not PathFinder.find_spec(package)
        ):
            cloudpickle.register_pickle_by_value(sys.modules[name])
    try:
        return bytes(cloudpickle.dumps(task))
    except Exception as error:
        raise SetupError(f"The game or a bot cannot be sent to workers ({error}). Use workers=1.") from None
