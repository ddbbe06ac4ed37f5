"""Plays a study's games in the background, so that its page can answer clicks meanwhile."""

import threading
import time
from collections import deque
from contextlib import closing
from typing import Any

from petlab.analysis.studies import Study

# Workers take a moment to start, so the first results are played in this process.
SECONDS_ALONE = 1.5


class Run:
    """Only `collect` changes the study, so the page never draws one that is half updated."""

    def __init__(self, study: Study, workers: int) -> None:
        self.study = study
        self._finished: deque[Any] = deque()
        self._stop = threading.Event()
        self._fault: Exception | None = None
        self._start, self._played_before = time.monotonic(), study.played
        self._thread = threading.Thread(target=self._play, args=(study.deals_left(), workers), daemon=True)
        self._thread.start()

    def collect(self) -> bool:
        """Give the study the deals that are done, and say whether more will come."""
        more = self._thread.is_alive() and not self._stop.is_set()
        while self._finished:
            self.study.take(self._finished.popleft())
        if self._fault and not more:
            raise self._fault
        return more

    def stop(self) -> None:
        self._stop.set()

    def wait(self) -> None:
        self._thread.join()

    def seconds_left(self) -> float | None:
        done, spent = self.study.played - self._played_before, time.monotonic() - self._start
        return (self.study.wanted - self.study.played) * spent / done if done and spent > 2 else None

    def _play(self, deals: range, workers: int) -> None:
        try:
            for count in (1, workers):
                with closing(self.study.play(deals, count)) as results:
                    for result in results:
                        if self._stop.is_set():
                            return
                        self._finished.append(result)
                        deals = deals[1:]
                        if count < workers and time.monotonic() - self._start > SECONDS_ALONE:
                            break
        except Exception as fault:
            self._fault = fault
