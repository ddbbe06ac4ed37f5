"""A batch that is stopped from outside."""

import os
import re
import subprocess
import sys

import psutil
import pytest

from tests.servers import PATIENCE, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="Windows has no SIGTERM.")]


def test_sigterm_ends_the_workers_and_keeps_the_games(tmp_path):
    log, games = tmp_path / "log", tmp_path / "games.csv"
    words = ["simulate", "mewmew", "--games", "1000000", "--workers", "2", "--csv", games]
    with log.open("wb") as output:
        batch = subprocess.Popen([sys.executable, "-m", "petlab", *words], stdout=output, stderr=output)
    try:
        wait_until(lambda: re.search(rb"[1-9]\d*/1000000", log.read_bytes()), "the first games")
        workers = psutil.Process(batch.pid).children()
        batch.terminate()
        assert batch.wait(PATIENCE) == 130
    finally:
        batch.kill()
    kept = int(re.search(r"Kept ([\d,]+) of", log.read_text("utf-8"))[1].replace(",", ""))
    assert len(games.read_text("utf-8").splitlines()) - 1 == kept > 0
    assert len(workers) >= 2
    wait_until(lambda: not any(map(is_working, workers)), "the workers to end")


def is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
