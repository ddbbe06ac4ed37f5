"""A study that is played a little at a time gives the games of one that is played at once."""

import multiprocessing.connection
import os
import subprocess
import sys
import time

import pytest

import petlab
from petlab.analysis.batches import WorkerLost
from petlab.analysis.plans import make_plan
from petlab.analysis.runs import StudyRun
from petlab.analysis.simulation import Simulation

pytestmark = pytest.mark.slow


def study_of(bots="random", games=12):
    return Simulation(make_plan("petopolis", {"turn_cap": 6}, 1, bots=bots), games)


def finish(run):
    try:
        while not run.study.complete:
            run.advance()
            time.sleep(run.pause)
    finally:
        run.stop()
    return run.study


def test_workers_take_over_without_losing_a_deal(monkeypatch):
    monkeypatch.setattr("petlab.analysis.runs.SLICE_SECONDS", 0)
    monkeypatch.setattr("petlab.analysis.runs.SLOW_DEAL_SECONDS", 0)
    run = StudyRun(study_of(), workers=2)
    run.advance()
    run.advance()  # this one starts the workers, and does not wait for them
    assert run.study.played == 1
    assert finish(run).rows == petlab.simulate("petopolis", games=12, seed=1, turn_cap=6).rows


def test_stopping_ends_a_worker_that_has_a_slow_deal():
    before = set(multiprocessing.active_children())
    run = StudyRun(study_of(lambda view: time.sleep(600)), is_slow=True)
    run.advance()
    (worker,) = set(multiprocessing.active_children()) - before
    run.stop()
    assert multiprocessing.connection.wait([worker.sentinel], timeout=60)


def test_a_worker_that_dies_is_reported():
    with pytest.raises(WorkerLost):
        finish(StudyRun(study_of(lambda view: os._exit(1)), is_slow=True))


def test_the_lab_runs_where_there_are_no_threads_or_processes():
    code = """
import threading
threading.Thread.start = None
from petlab.pages.balance.page import BalancePage
from petlab.pages.window import Click, Window
lab = BalancePage(Window(), "petopolis")
lab.ask("worth", {"turn_cap": 3}, card="", games=2, bots="random")
lab.handle(Click(act="run"))
print(lab.result.played, lab.notice)
"""
    given = os.environ | {"JOBLIB_MULTIPROCESSING": "0"}
    done = subprocess.run([sys.executable, "-c", code], env=given, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["2"]
