"""The balance lab without a browser. With no kernel, a run is over before its click returns."""

from urllib.parse import parse_qsl, urlsplit

import pytest
import traitlets

import petlab
from petlab.analysis.batches import WorkerLost
from petlab.games import find_game, game_names
from petlab.pages.balance.form import QUESTIONS, StudyForm
from petlab.pages.balance.page import BalancePage
from petlab.pages.window import Click, Window
from petlab.playtest.shelf import shelve
from petlab.playtest.visit import Visit
from petlab.widgets.balance_lab import BalanceLab

QUICK = {"games": "3", "bots": "random", "workers": "1"}
STOCK = petlab.load_deck("petopolis")


def run(lab, question, **fields):
    lab.handle(Click(act="ask", value=question))
    lab.handle(Click(act="run", fields=QUICK | fields))
    return lab.result


def test_a_changed_rule_is_compared_with_the_usual_one():
    result = run(BalanceLab("petopolis"), "rules", **{"option:hand_size": "3"})
    assert result.to_csv() == petlab.compare("petopolis", {"hand_size": 3}, games=3, seed=1).to_csv()


def test_a_cards_count_is_compared_with_the_stock_deck():
    result = run(BalanceLab("petopolis"), "cards", **{"count:Snake": "1"})
    assert [plan.variant.deck["Snake"].count for plan in result.plans] == [4, 1]


def test_a_deck_from_a_link(monkeypatch):
    deck = STOCK.changed("Tiger", count=9)
    monkeypatch.setenv("QUERY_STRING", f"game=petopolis&deck={shelve(deck)}")
    lab = BalanceLab()
    assert "Tiger count 4 → 9" in lab.html
    assert lab.form.card.name == "Tiger"
    lab.handle(Click(act="run", fields=QUICK))
    assert [plan.variant.deck.digest for plan in lab.result.plans] == [STOCK.digest, deck.digest]


def test_a_stale_link_says_so(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "game=petopolis&deck=0123456789")
    assert "Upload its sheet again" in BalanceLab().html


def test_a_bad_upload_keeps_the_cards():
    lab = BalanceLab("petopolis", STOCK.changed("Tiger", count=9))
    lab.handle(Click(act="upload", value="cards.csv", file=b"name,kind\nYak,sofa\n"))
    assert "sofa" in lab.screen.html
    assert lab.form.deck["Tiger"].count == 9


@pytest.mark.parametrize(
    ("question", "fields", "words"),
    [
        ("rules", {}, "Change a rule first"),
        ("cards", {}, "Change a card"),
        ("play", {"games": "lots"}, "“Deals to play” must be a whole number from 1 to 100,000"),
        ("rules", {"option:hand_size": "99"}, "“Hand size” must be a whole number from 1 to 12"),
        ("rules", {"option:starting_seat": "5"}, "“First player” must be a seat"),
        ("range", {"values": "3, 99"}, "“Hand size” must be a whole number from 1 to 12"),
        ("worth", {"card": "Teapot"}, "“Card” must be one of the choices"),
        ("range", {"values": "3"}, "2 to 20 values"),
    ],
)
def test_a_mistake_keeps_the_last_result(question, fields, words):
    lab = BalanceLab("petopolis")
    last = run(lab, "play")
    assert run(lab, question, **fields) is last
    assert words in lab.notice


def test_playing_on_gives_the_games_of_a_longer_run():
    lab = BalanceLab("petopolis")
    run(lab, "rules", **{"option:hand_size": "3"})
    lab.handle(Click(act="more"))
    assert lab.result.to_csv() == petlab.compare("petopolis", {"hand_size": 3}, games=6, seed=1).to_csv()


def test_a_linked_deck_is_compared_with_the_stock_one():
    source, lab = BalanceLab("petopolis"), BalanceLab("petopolis")
    traitlets.dlink((source, "deck"), (lab, "deck"))
    source.handle(Click(act="count", fields={"count:Tiger": "9"}))
    assert "Tiger count 4 → 9" in lab.html and lab.form.card.name == "Tiger"
    lab.handle(Click(act="run", fields=QUICK))
    assert [plan.variant.deck["Tiger"].count for plan in lab.result.plans] == [4, 9]
    source.handle(Click(act="game", value="mewmew"))
    assert (lab.deck.game, lab.definition.name, lab.result) == ("mewmew", "mewmew", None)


def test_observers_hear_of_a_result_when_it_ends_or_is_stopped(monkeypatch):
    monkeypatch.setattr("petlab.analysis.runs.SLICE_SECONDS", 0)
    monkeypatch.setattr("petlab.analysis.runs.SLOW_DEAL_SECONDS", 600)
    lab, waiting, heard = BalanceLab("petopolis"), [], []
    lab.window.timer = lambda seconds, action: waiting.append(action) or True
    lab.observe(lambda change: heard.append((change.new.played, change.new.complete)), "result")
    run(lab, "play")
    waiting.pop()()
    assert (lab.result.played, heard) == (1, [])
    lab.handle(Click(act="cancel"))
    waiting.pop()()
    assert (lab.result.played, heard, waiting) == (1, [(1, False)], [])
    lab.handle(Click(act="more"))
    while waiting:
        waiting.pop()()
    assert heard == [(1, False), (3, True)]


def test_changed_cards_outlive_a_reload():
    lab = BalancePage(Window(Visit({"game": "petopolis"}, "balance")))
    lab.handle(Click(act="count", fields={"count:Tiger": "9"}))
    query = dict(parse_qsl(urlsplit(lab.window.address).query))
    assert BalancePage(Window(Visit(query, "balance"))).deck["Tiger"].count == 9


def test_lost_workers_stop_the_run_and_are_said(monkeypatch):
    def lose(run):
        raise WorkerLost("The workers stopped.")

    monkeypatch.setattr("petlab.analysis.runs.StudyRun.advance", lose)
    lab = BalanceLab("petopolis")
    run(lab, "play")
    assert "The workers stopped." in lab.html and not lab.is_running


@pytest.mark.slow
@pytest.mark.parametrize("game", game_names())
def test_every_question_of_every_game(game):
    lab = BalanceLab(game)
    card = lab.form.card
    fields = {"rules": {"option:starting_seat": "1"}, "cards": {f"count:{card.name}": str(card.count + 1)}}
    for question in reversed([name for name in QUESTIONS if name != "tune"]):
        assert run(lab, question, games="2", **fields.get(question, {})).played == 2
        assert (lab.notice, "bl-headline" in lab.html) == ("", True)
        lab.handle(Click(act="open", value=f"1 {len(lab.result.sides()) - 1}"))
        assert (lab.notice, "Deal 2 of 2" in lab.html) == ("", True)
        lab.handle(Click(act="back"))
    lab.handle(Click(act="watch", value="longest"))
    seed = lab.result.games.seed[lab.result.games.turns.idxmax()]
    assert f"from seed {seed}" in lab.html and 'data-region="stepper"' in lab.html


@pytest.mark.parametrize("game", game_names())
def test_the_suggested_values_of_every_option_can_be_swept(game):
    definition = find_game(game)
    form = StudyForm(definition)
    form.ask("range")
    for swept in form.settings["swept"].choices:
        if not swept.startswith("card:"):
            form.settings.fill(swept=swept)
            form.suggest_values()
            assert len(form.study().variants) > 1
    form.ask("tune")
    form.tuning.aims.fill(value=5)
    assert form.study().knobs.count > 1
