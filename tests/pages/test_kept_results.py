"""Balance results are stored as they grow, and their card graph opens games."""

import json
import shutil
from pathlib import Path

import pytest

import petlab
from petlab.pages.balance.page import BalancePage
from petlab.pages.home.my_work import MyWorkPage
from tests.visits import click, fill_disk, open_page, reload

QUICK = {"games": "4", "bots": "random", "workers": "1"}
QUESTIONS = {
    "play": {},
    "rules": {"option:hand_size": "3"},
    "cards": {"count:Snake": "1"},
    "worth": {"card": "Snake"},
    "range": {"values": "3, 4"},
}


@pytest.fixture(autouse=True)
def _a_deal_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setenv("PETLAB_DATA", str(tmp_path))
    monkeypatch.setattr("petlab.analysis.runs.SLICE_SECONDS", 0)
    monkeypatch.setattr("petlab.analysis.runs.SLOW_DEAL_SECONDS", 600)


class Clock(list):
    def __call__(self, seconds, action):
        return self.append(action) or True

    def tick(self, lab, times=1):
        for _ in range(times):
            lab._refresh_at = 0
            self.pop()()


def run(question="play", fields=None, **window):
    lab = open_page(BalancePage, "?game=petopolis", **window)
    click(lab, "ask", question)
    click(lab, "run", **QUICK | QUESTIONS[question] | (fields or {}))
    return lab


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_batch_that_is_cut_off_resumes_and_gives_the_unbroken_result(question):
    lab = run(question, timer=(clock := Clock()))
    clock.tick(lab, 2)
    resumed = reload(lab, timer=(clock := Clock()))
    assert (resumed.result.played, resumed.is_running, resumed.form.asked) == (2, True, question)
    clock.tick(resumed, 2)
    again, unbroken = reload(resumed, timer=Clock()), run(question).result
    assert (again.notice, again.is_running) == ("", False)
    assert (again.result.to_csv(), again.result._repr_html_()) == (unbroken.to_csv(), unbroken._repr_html_())


def test_a_cancelled_batch_stays_stopped():
    lab = run(timer=(clock := Clock()))
    clock.tick(lab)
    click(lab, "cancel")
    assert "Stopped early, after" in reload(lab).html


def test_two_tabs_play_one_batch_and_the_one_behind_takes_nothing_away():
    first = run(timer=(clock := Clock()))
    second = reload(first)
    clock.tick(first)
    [piece] = first.shelf.pieces()
    assert (piece.progress, second.result.played, first.notice) == (4, 4, "")


def test_each_run_is_a_piece_and_a_form_alone_is_none():
    lab = open_page(BalancePage, "?game=petopolis")
    click(lab, "count", **{"count:Snake": "9"})
    assert lab.shelf.pieces() == []
    click(lab, "run", **QUICK)
    click(lab, "ask", "cards")
    click(lab, "run", **QUICK)
    click(lab, "count", **{"count:Snake": "7"})
    assert (reload(lab).deck["Snake"].count, reload(lab).result.plans[1].variant.deck["Snake"].count) == (
        7,
        9,
    )
    work = open_page(MyWorkPage)
    lines = work.lines()
    assert [line.name for line in lines] == ["Petopolis: Snake count 4 → 9", "Petopolis: how it plays for 3"]
    click(work, "download", lines[0].id)
    assert work.window.file[1] == lab.result.to_html()


def test_games_of_other_rules_are_shown_but_never_mixed_with_new_ones(monkeypatch):
    lab = run(timer=(clock := Clock()))
    clock.tick(lab, 2)
    monkeypatch.setattr("petlab.analysis.progress.version", lambda name: "99")
    lab = reload(lab)
    assert "have changed since" in lab.html and "have changed since" in click(lab, "more")
    assert lab.result.played == 2


def test_a_full_disk_does_not_stop_a_batch(monkeypatch):
    fill_disk(monkeypatch)
    lab = run()
    assert lab.result.complete and "a reload would lose it" in lab.html


def test_every_edge_of_a_stored_result_opens_a_game_at_that_answer():
    lab = reload(run(fields={"bots": "heuristic", "games": "3"}))
    edges = [trace["customdata"][0] for trace in lab.window.drawing.figures["network"]["data"][:-2]]
    assert edges and set(map(tuple, edges)) <= set(petlab.card_graph(lab.result).edges)  # the strongest
    for card, by in edges[-3:]:
        assert f"{by} answers {card}" in click(lab, "pair", json.dumps([card, by]))
        assert 'data-region="stepper"' in lab.html
        click(lab, "back")
    click(lab, "pair", json.dumps([by]))
    assert all(by in trace["customdata"][0] for trace in lab.window.drawing.figures["network"]["data"][:-2])


def test_the_stored_samples_open(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "stored" / "work-1", tmp_path / "work" / "host")
    work = open_page(MyWorkPage)
    lines = {line.page: line for line in work.lines()}
    assert open_page(BalancePage, lines["balance"].address).result.played == 4
    click(work, "download", lines["workshop"].id)
    assert (
        petlab.sheets.read_deck(petlab.games.find_game("petopolis"), work.window.file[1])["Snake"].count == 5
    )
