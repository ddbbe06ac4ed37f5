"""Workers and clusters change nothing but the time."""

import os
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import joblib
import pytest

import petlab
from petlab.analysis.worth import card_worth
from tests.analysis import toys
from tests.cli.conftest import command  # noqa: F401
from tests.servers import wait_until

pytestmark = pytest.mark.slow


def batch(workers):
    result = petlab.simulate(
        "petopolis",
        games=14,
        bots=[toys.eager, "random", "random"],
        rotate=True,
        workers=workers,
        turn_cap=60,
    )
    return result.rows, result.cards.to_csv()


def test_any_number_of_workers_gives_the_same_result():
    assert batch(1) == batch(2) == batch(3)


@pytest.mark.parametrize("backend", ["threading", "sequential"])
def test_joblibs_other_back_ends(backend):
    with joblib.parallel_config(backend=backend):
        assert batch(2) == batch(1)


def test_comparisons_and_worths_in_workers():
    for ask in (
        lambda workers: petlab.compare(toys.RAFFLE, {"favour": 20}, games=50, workers=workers),
        lambda workers: card_worth("petopolis", "Snake", games=6, workers=workers),
    ):
        assert ask(2).to_csv() == ask(1).to_csv()


def test_a_real_dask_cluster(command):  # noqa: F811
    distributed = pytest.importorskip("distributed")
    shape = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**shape) as cluster, distributed.Client(cluster) as client:
        assert batch(client) == batch(1)
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0
        words = ["simulate", "petopolis", "--games", "5"]
        assert command(*words, "--dask", cluster.scheduler_address)[:2] == command(*words)[:2]


def test_a_game_written_in_a_script_with_no_main_guard(tmp_path):
    """As in a notebook, the game and the bot live in `__main__`, which no worker can import."""
    script = tmp_path / "script.py"
    script.write_text(
        Path(toys.__file__).read_text("utf-8")
        + "\nimport petlab\ngame = charms(*(Charm(name=name, power=30) for name in 'WXYZ'))\n"
        "one, two = (petlab.simulate(game, games=40, bots=[eager, 'random'], workers=n) for n in (1, 2))\n"
        "print(one.rows == two.rows, two.played, two.errors)",
        "utf-8",
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120, check=False)
    assert (ran.stdout, ran.stderr) == ("True 40 []\n", "")


def test_a_bots_fault_in_a_worker_is_reported():
    with pytest.warns(UserWarning, match="crashed"):
        here, there = (petlab.simulate(toys.RAFFLE, games=30, bots=toys.clumsy, workers=n) for n in (1, 2))
    assert there.errors == here.errors != []


def test_a_worker_that_dies_is_reported():
    def quitter(view):
        os._exit(3)

    with pytest.raises(petlab.PetlabError, match="The workers stopped"):
        petlab.simulate(toys.RAFFLE, games=4, bots=quitter, workers=2)


def test_a_bot_that_cannot_travel():
    lock = threading.Lock()
    with pytest.raises(petlab.SetupError, match="Use workers=1"):
        petlab.simulate(toys.RAFFLE, bots=lambda view: lock and view.moves[0], workers=2)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a terminal's Ctrl-C to a process group")
def test_ctrl_c_on_the_command_line_keeps_the_games(tmp_path):
    table, bar = tmp_path / "games.csv", tmp_path / "bar.txt"
    words = ["simulate", "petopolis", "--games", "1000000", "--workers", "2", "--csv", table]
    with bar.open("wb") as errors:
        process = subprocess.Popen(
            [sys.executable, "-m", "petlab", *words],
            stdout=subprocess.PIPE,
            stderr=errors,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
        )
    try:
        wait_until(lambda: re.search(rb"\d\d/1000000", bar.read_bytes()), "some games")
        os.killpg(process.pid, signal.SIGINT)
        output, _ = process.communicate(timeout=60)
    finally:
        process.kill()
    kept = len(table.read_text("utf-8").splitlines()) - 1
    assert process.returncode == 130
    assert kept >= 10
    assert f"{kept:,} of 1,000,000 games".encode() in output
    assert b"Traceback" not in bar.read_bytes()
