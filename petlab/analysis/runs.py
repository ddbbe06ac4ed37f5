"""Plays a study a little at a time, so that a page can answer clicks meanwhile. It needs no thread."""

import time
from contextlib import suppress
from math import inf

from petlab.analysis.batches import WorkerPool, has_processes
from petlab.analysis.studies import Study
from petlab.engine import SetupError

SLICE_SECONDS = 0.08  # short enough that a click does not seem to wait
SLOW_DEAL_SECONDS = 0.5  # a deal cannot be cut short, so after one this long the rest go to a worker
SECONDS_ALONE = 1.5  # workers take a moment to start, so the first results are played here


class StudyRun:
    """Call `advance`, wait `pause` seconds, and go on until the study is complete or you `stop`.

    Deals are played here, in time slices. They go to worker processes if there are to be several, or
    if deals are slow; say so beforehand with `is_slow`. Where there are no processes, all stay here.
    """

    def __init__(self, study: Study, workers: int = 1, is_slow: bool = False) -> None:
        self.study, self._workers = study, workers
        self._start, self._played_before = time.monotonic(), study.played
        self._leave_at = self._start + (0 if is_slow else SECONDS_ALONE if workers > 1 else inf)
        self._may_leave = True
        self._pool: WorkerPool | None = None

    @property
    def pause(self) -> float:
        return 0.1 if self._pool else 0.01

    def advance(self) -> None:
        """Give the study the next deals: those of one slice, or those that the workers have finished."""
        if self._may_leave and time.monotonic() >= self._leave_at:
            self._leave()
        if self._pool:
            self._collect(self._pool)
        else:
            self._play_slice()

    def stop(self) -> None:
        if self._pool:
            self._pool.close()

    def seconds_left(self) -> float | None:
        done, spent = self.study.played - self._played_before, time.monotonic() - self._start
        return (self.study.wanted - self.study.played) * spent / done if done and spent > 2 else None

    def _collect(self, pool: WorkerPool) -> None:
        study = self.study
        if pool.is_idle:
            pool.give(study.task(), study.deals_left())
        for played in pool.finished():
            study.add(played)
            if study.complete:
                break

    def _play_slice(self) -> None:
        task, end = self.study.task(), time.monotonic() + SLICE_SECONDS
        for deal in self.study.deals_left():
            start = time.monotonic()
            self.study.add(task(deal))
            if (now := time.monotonic()) - start > SLOW_DEAL_SECONDS:
                self._leave_at = now
            if now >= end or self.study.complete:
                break

    def _leave(self) -> None:
        self._may_leave, study = False, self.study
        if has_processes():
            with suppress(SetupError):  # a game that cannot be sent gives the same result here
                self._pool = WorkerPool(study.task(), study.deals_left(), self._workers, study.user_code())
