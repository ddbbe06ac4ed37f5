"""The balance lab without a browser. With no kernel, a run is over before its click returns."""

import pytest

import petlab
from petlab.games import find_game, game_names
from petlab.playtest.shelf import shelve
from petlab.widgets.balance_form import QUESTIONS, Form
from petlab.widgets.balance_lab import BalanceLab
from petlab.widgets.screen import Click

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
    assert "Tiger count 4 → 9" in lab.controls.html
    assert lab.form.card.name == "Tiger"
    lab.handle(Click(act="run", fields=QUICK))
    assert [plan.variant.deck.digest for plan in lab.result.plans] == [STOCK.digest, deck.digest]


def test_a_stale_link_says_so(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "game=petopolis&deck=0123456789")
    assert "Upload its sheet again" in BalanceLab().controls.html


def test_a_bad_upload_keeps_the_cards():
    lab = BalanceLab("petopolis", STOCK.changed("Tiger", count=9))
    lab.handle(Click(act="upload", value="cards.csv", file=b"name,kind\nYak,sofa\n"))
    assert "sofa" in lab.notice
    assert lab.form.deck["Tiger"].count == 9


@pytest.mark.parametrize(
    ("question", "fields", "words"),
    [
        ("rules", {}, "Change a rule first"),
        ("cards", {}, "Change a card"),
        ("play", {"games": "lots"}, "The number of deals"),
        ("rules", {"option:hand_size": "99"}, "“Hand size” must be a whole number from 1 to 12"),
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


@pytest.mark.slow
def test_workers_take_over_without_losing_a_deal(monkeypatch):
    monkeypatch.setattr("petlab.widgets.balance_run.SECONDS_ALONE", 0)
    monkeypatch.setattr("petlab.widgets.balance_form.CORES", 2)
    result = run(BalanceLab("petopolis"), "play", games="12", workers="2")
    assert result.rows == petlab.simulate("petopolis", games=12, seed=1).rows


@pytest.mark.slow
@pytest.mark.parametrize("game", game_names())
def test_every_question_of_every_game(game):
    lab = BalanceLab(game)
    card = lab.form.card
    fields = {"rules": {"option:starting_seat": "1"}, "cards": {f"count:{card.name}": str(card.count + 1)}}
    for question in reversed(QUESTIONS):
        assert run(lab, question, games="2", **fields.get(question, {})).played == 2
        assert (lab.notice, "bl-headline" in lab.findings.html) == ("", True)
    lab.handle(Click(act="watch", value="longest"))
    assert lab.children[1].branches[0].turn == lab.result.games.turns.max()


@pytest.mark.parametrize("game", game_names())
def test_the_suggested_values_of_every_option_can_be_swept(game):
    definition = find_game(game)
    form = Form(definition, definition.stock, "range")
    for swept in form.sweep_choices():
        if not swept.startswith("card:"):
            form.sweep_over(swept)
            assert len(form.study().variants) > 1
