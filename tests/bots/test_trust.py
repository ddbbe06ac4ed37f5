"""Bots and their figures do not mislead: in hints, in the lab's questions, and in what they leave untried."""

import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import petlab
from petlab.analysis.chances import ChanceCurve
from petlab.analysis.interventions import forbidding
from petlab.analysis.plans import make_plan
from petlab.analysis.worth import CardWorth
from petlab.bots.calibrated import is_calibrated
from petlab.bots.choosing import find_bot
from petlab.bots.search import SearchBot, hints, search_bot
from petlab.bots.seating import Seating
from petlab.games import find_game, game_names
from petlab.pages.balance.form import QUESTIONS, StudyForm
from tests.bots.toys import NIM
from tests.tables import click

GAMES = ["petopolis", "mewmew", "shapeshift", "petz"]


@pytest.mark.parametrize("name", game_names())
def test_the_search_takes_a_kept_view_as_it_takes_a_glance(name):
    game = petlab.new_game(name, seed=1)
    seat, bot = game.decision.seat, search_bot(6)
    view, expected = game.view(seat), hints(game.glance(seat), 6)
    assert bot(view, Random(1)) == bot(game.glance(seat), Random(1))
    game.play(game.decision.moves[0])
    assert hints(view, 6) == expected


@pytest.mark.slow
def test_the_seats_hints_add_up_in_dungeon_petz_and_waste_no_imps():
    shops = [{}, {"reputation": 8}, {}]
    game = petlab.scenario("petz", players=3, round=2, phase="shopping", seed=1, shops=shops)
    best = [hints(game.view(seat))[0] for seat in range(3)]
    chances = [hint.chance for hint in best]
    assert sum(chances) == pytest.approx(1, abs=0.08)
    assert max(chances[0], chances[2]) < chances[1] < 0.65  # 8 VP, with six rounds to go
    assert max(hint.move.value for hint in best) <= 3


def test_a_rival_who_has_formed_groups_forms_them_anew_in_a_sample():
    game = petlab.new_game("petz", players=2, seed=1)
    Seating(game.variant, ["heuristic", None], 0).run(game)
    assert [asked.seat for asked in game.decisions] == [1]
    assert [asked.seat for asked in game.view(1).sample(0).decisions] == [1, 0]


def test_a_sure_win_is_shown_as_one():
    hands, pets = [["Dragon", "Heat Lamp"], []], [["Unicorn", "Phoenix"], []]
    game = petlab.scenario("petopolis", hands=hands, pets=pets, stones=[1, 0], moves=["lay Dragon"])
    best = hints(game.view(0))[0]
    assert (str(best.move), best.chance) == ("play Heat Lamp", 1)


@pytest.mark.parametrize("name", GAMES)
def test_only_the_game_as_it_was_measured_is_calibrated(name):
    stock = find_game(name).stock
    card = next(iter(stock))
    assert is_calibrated(petlab.new_game(name, starting_seat=1).variant)
    assert sum(find_game(name).evaluate(petlab.new_game(name).state)) == pytest.approx(1)
    assert not is_calibrated(
        petlab.new_game(name, deck=stock.changed(card.name, count=card.count + 1)).variant
    )
    assert not is_calibrated(petlab.new_game(replace(find_game(name), evaluate=None)).variant)


@pytest.mark.slow
@pytest.mark.parametrize(("options", "has_figures"), [({}, True), ({"hand_size": 2}, False)])
def test_a_hint_has_a_percentage_only_where_that_is_calibrated(options, has_figures):
    table = petlab.Table(petlab.new_game("petopolis", 2, seed=7, **options), bots=[None, "random"])
    chips = re.findall(r"data-hint .*?pl-chip[^>]*>([^<]*)", click(table, "hint"), re.DOTALL)
    assert len(chips) > 1 and chips[0].startswith("best")
    assert all(("%" in chip) == has_figures for chip in chips)


def test_an_uncalibrated_curve_gives_figures_only_once_it_has_been_played_out():
    curve = ChanceCurve(petlab.play_out(petlab.new_game(NIM, seed=1)))
    assert not curve.is_trusted
    curve.refine()
    assert curve.is_trusted


@pytest.mark.slow
def test_the_petz_bot_hires_the_bodyguard_and_spends_its_gold():
    games = [petlab.play_out(petlab.new_game("petz", seed=seed), "heuristic") for seed in range(3)]
    deeds = Counter(event.kind for game in games for event in game.events)
    groups = [event.fields["group"] for game in games for event in game.events if event.kind == "send"]
    left = sum(shop.gold for game in games for shop in game.state.shops)
    assert deeds["hire"] == 3 and any(group.guard for group in groups)
    assert sum(group.gold for group in groups) > 2 * left


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_heuristic_does_without_whichever_card_it_wanted(name):
    heuristic, forbidden = find_bot("heuristic", find_game(name)), []

    def thwarted(view, rng):
        wanted = heuristic(view, rng)
        if not wanted.card or all(move.card == wanted.card for move in view.moves):
            return wanted
        forbidden.append(wanted.card)
        move = forbidding(heuristic, wanted.card)(view, rng)
        assert move.card != wanted.card
        return move if rng.random() < 0.3 else wanted

    for seed in range(2):
        assert petlab.play_out(petlab.new_game(name, seed=seed), thwarted).outcome
    assert len(set(forbidden)) > 5


@pytest.mark.parametrize(
    ("name", "card", "kind"),
    [("petz", "Iron Cage", "cage"), ("petz", "red anger", "red"), ("petopolis", "Snake", "defense")],
)
def test_a_card_is_set_against_its_own_kind(name, card, kind):
    study = CardWorth(make_plan(name, {}, 0), 1, card)
    peers = [find_game(name).stock[peer] for peer in study.intervention.yardstick]
    assert len(set(study.intervention.yardstick)) > 3 and study.peers == f"{kind} card"
    assert {getattr(peer, "kind", peer.back) for peer in peers} == {kind}


def test_a_crash_is_not_reported_as_a_card_that_never_came_up():
    with pytest.warns(UserWarning, match="crashed"):
        result = petlab.card_worth("petopolis", "Snake", games=2, bots=lambda view: 1 / 0)
    assert result.cards.verdict["Snake"] == "games crashed"
    assert "crashed" in result.headline() and "not come up" not in result.headline()


@pytest.mark.slow
def test_what_the_bots_never_choose_is_reported():
    def shy(view, rng):
        return rng.choice([move for move in view.moves if move.card != "Rockslide"])

    def unguarded(view, rng):
        return rng.choice([move for move in view.moves if str(move) != "hire the Bodyguard"])

    played = petlab.simulate("petopolis", games=8, bots=shy)
    assert "Rockslide" in played.never_used() and "Snake" not in played.never_used()
    assert "“Rockslide”" in str(played) and "“Rockslide”" in played._repr_html_()
    assert (
        petlab.card_worth("petopolis", "Rockslide", games=8, bots=shy).cards.verdict.iloc[0] == "never played"
    )
    assert "hire the Bodyguard" in petlab.simulate("petz", 2, games=5, bots=unguarded).never_used()


def asked_of_the_lab(name, question, bot):
    """The lab's form as it opens, with the one change that a comparison needs."""
    form = StudyForm(find_game(name))
    form.ask(question)
    form.settings.offer("bots", {bot: bot})
    if question == "rules":
        form.rules.fill(starting_seat=1)
    elif question == "cards":
        form.recount({f"count:{form.card.name}": str(form.card.count + 1)})
    return form.study()


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["random", "heuristic", "search"])
@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("name", GAMES)
def test_every_question_of_the_lab_is_answered_with_every_bot(name, question, bot, monkeypatch):
    # The search would take minutes a game. Here it makes one move in sixty, on a small budget.
    def seldom(search, view, rng):
        return think(search_bot(2), view, rng) if view.number % 60 == 1 else rng.choice(view.moves)

    think = SearchBot.__call__
    monkeypatch.setattr(SearchBot, "__call__", seldom)
    study = asked_of_the_lab(name, question, bot)
    study.take(study.task()(0))
    assert study.played and not study.errors
    assert study.headline() in str(study)
