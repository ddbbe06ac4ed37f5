"""The lab's tuning question, the games behind a result, decisions and the design history."""

import re
import shutil
from pathlib import Path

import pytest

import petlab
from petlab.pages.balance.page import BalancePage
from petlab.pages.home.my_work import MyWorkPage
from tests.visits import click, fill_disk, open_page, reload

# Games of two turns are quick, and have more decisions the more players there are.
QUICK = {"games": "3", "bots": "random", "workers": "1", "option:turn_cap": "2"}
CATCH_UP = "At the start of your turn, if you have the fewest mythicals, gain a stone."


@pytest.fixture(autouse=True)
def _a_shelf_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setenv("PETLAB_DATA", str(tmp_path))
    monkeypatch.setattr("petlab.analysis.runs.SLOW_DEAL_SECONDS", 600)


def run(question, lab=None, **fields):
    lab = lab or open_page(BalancePage, "?game=petopolis")
    click(lab, "ask", question)
    click(lab, "run", **QUICK | fields)
    return lab


def words(html):
    return " ".join(re.sub(r"<style.*?</style>|<[^>]*>", " ", html, flags=re.DOTALL).split())


@pytest.mark.slow
def test_a_designer_tunes_reloads_and_puts_the_change_in_force():
    lab = open_page(BalancePage, "?game=petopolis")
    click(lab, "unvary", "option:mythicals_to_win")
    click(lab, "vary", "option:turn_cap")
    fields = {
        "aim:value": "4",
        "aim:within": "0.5",
        "vary:option:turn_cap": "3 to 5",
        "vary:option:hand_size": "4",
    }
    lab = reload(run("tune", lab, games="60", **fields))
    assert (lab.notice, lab.result.played, lab.result.changes) == ("", 60, {"turn_cap": 4})
    assert "Try turn limit 2 → 4" in lab.html and lab.form.tuning.varied["option:turn_cap"] == "3 to 5"
    assert "with turn limit 2 → 4: nobody won in 4 turns" in click(lab, "open", "1 0")
    click(lab, "back")
    click(lab, "adopt", "0")
    assert (lab.form.asked, lab.form.rules.changes()) == ("rules", {"turn_cap": 4})


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"aim:value": ""}, "Give a number to aim for."),
        ({"aim:measure": "waiting", "aim:value": "300"}, "a percentage here"),
        ({"vary:option:hand_size": "3, lots"}, "“Hand size” must be a whole number from 1 to 12."),
        ({"vary:option:hand_size": " "}, "Give “Hand size” some values"),
        ({"games": "10"}, "The budget of games must be a whole number from 50"),
        ({"aim:ideas": "Everybody dances."}, "Everybody"),
    ],
)
def test_a_mistake_in_a_tuning_is_said_in_a_designers_words(fields, said):
    lab = run("tune", **{"games": "50"} | fields)
    assert said in lab.notice and lab.result is None and "_" not in lab.notice


def test_without_optuna_the_question_is_not_offered(monkeypatch):
    monkeypatch.setattr("petlab.analysis.tuning.search.find_spec", lambda name: None)
    assert "Find the change" not in open_page(BalancePage).html


def test_a_house_rule_is_a_change_and_no_code_name_is_shown():
    lab = run("rules", games="1", **{"option:house_rules": CATCH_UP, "option:revenge_target": "any_rival"})
    assert lab.result.plans[1].variant.options.house_rules == (CATCH_UP,)
    assert f"revenge hits the attacker → any rival; the house rule “{CATCH_UP[:-1]}”" in lab.html
    swept = run("range", swept="option:recheck_triggers", values="Yes, no")
    assert list(swept.result.variants) == ["true", "false"]
    for page in (lab, swept):
        assert not re.findall(r"\w+_\w+| = |\btrue\b|cannot tell yet", words(page.html))


def test_each_side_of_a_deal_can_be_watched():
    lab = run("rules", **{"option:turn_cap": "3", "games": "2"})
    before = lab.result.variants["a"].rows[1]
    assert f"Deal 2 of 2, before the change: {'ABC'[before.winners[0]]} won in {before.turns}" in click(
        lab, "open", "1 0"
    )
    assert "Deal 2 of 2, after the change: nobody won in 3 turns" in click(lab, "open", "1 1")
    assert "must be a whole number from 0 to 1" in click(lab, "open", "2 1")


def test_a_decision_outlives_a_reload_more_games_and_its_result():
    lab = run("play")
    click(lab, "decide", decision="Keep <b>it</b>")
    lab = reload(lab)
    click(lab, "more")
    assert "Keep &lt;b&gt;it" in lab.html and b"Keep &lt;b&gt;it" in lab.result.to_html()
    assert "Keep" not in words(run("worth", lab, card="Snake").html).replace("Keep it, drop", "")

    work = open_page(MyWorkPage)
    click(work, "delete", work.lines()[-1].id)
    click(lab, "history")
    click(lab, "history_report")
    report = words(lab.window.file[1].decode())
    order = (
        "How does it play for 3?.*longer kept.*Keep &lt;b&gt;it.*Is Snake too strong.*No decision.*3 deals"
    )
    assert re.search(order, report) and "<script" not in lab.window.file[1].decode()
    assert [entry.question for entry in petlab.history("petopolis").entries][1] == "Is Snake too strong?"
    assert "Keep" not in click(open_page(BalancePage, "?game=petopolis", guest="other"), "history")


def test_the_history_opens_an_earlier_result_whose_decision_can_be_withdrawn():
    lab = run("play")
    click(lab, "decide", decision="Ship it")
    first = lab.piece.id
    run("play", lab, games="1")
    assert "Ship it" in click(lab, "reopen", first) and lab.result.played == 3 and first in lab.window.address
    click(lab, "withdraw", first)  # a result is no decision
    [name] = lab.journal.decisions_on(lab.piece)
    assert "Ship it" not in click(lab, "withdraw", name) and len(lab.shelf.pieces()) == 2


def test_a_decision_that_is_not_stored_is_not_shown(monkeypatch):
    lab = run("play")
    assert "Write what you decided" in click(lab, "decide", decision=" ")
    fill_disk(monkeypatch)
    assert "No space left" in click(lab, "decide", decision="Ship it") and "Decided," not in lab.html


@pytest.mark.slow
def test_the_lab_stops_once_it_is_clear_unless_code_fixed_the_games():
    lab = run(
        "rules", games="500", judged="turns", **{"option:turn_cap": "1", "option:mythicals_to_win": "1"}
    )
    assert "Settled after 30 games" in words(reload(lab).html)
    click(lab, "more")
    assert lab.result.played == 60
    lab.ask("play", games=200)
    assert not lab.form.study().plan.until_settled


def test_the_stored_tuning_and_its_decision_open(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "stored" / "decision-1", tmp_path / "work" / "host")
    [entry] = petlab.history("petopolis").entries
    assert (entry.study.played, entry.study.changes) == (50, {"turn_cap": 3})
    assert [decision.text for decision in entry.decisions] == ["Play it at three turns."]
