"""The set-up, on the play page and the host's: saved games, options, looks, and a player's words."""

import json
import re
from html import unescape
from pathlib import Path

import pytest

import petlab
from petlab.display.rules_page import rules_page
from petlab.engine.options import field_title
from petlab.engine.record import to_json
from petlab.games import find_game, game_names
from petlab.games.shapeshift.avatars import figure
from petlab.pages.home.page import HomePage
from petlab.pages.host.page import HostPage
from petlab.pages.table.join import JoinPage
from petlab.pages.table.page import TablePage, local_match
from petlab.pages.table.play import PlayPage
from petlab.pages.window import Click, Window
from petlab.playtest.shared_game import SharedGame
from tests.tables import click, open_table

STORED = Path(__file__).parents[1] / "stored"
both_pages = pytest.mark.parametrize("kind", [PlayPage, HostPage])


def begin(page, store, **fields):
    """Press the page's main button, and return the table that it opened."""
    page.handle(Click(act="start" if isinstance(page, PlayPage) else "open_table", fields=fields))
    assert not page.notice
    return SharedGame(store, max(table.id for table in store.tables()))


def seats(shared):
    return [(seat.name, seat.bot) for seat in shared.table.seats]


def text_of(html):
    """All that is read or heard."""
    html = re.sub(r"<(style|script).*?</\1>", " ", html, flags=re.S)
    spoken = re.findall(r'(?:title|aria-label|aria-description|placeholder)="([^"]*)"', html)
    return " ".join(unescape(" ".join([re.sub(r"<[^>]*>", " ", html), *spoken])).split())


@both_pages
def test_a_saved_game_keeps_its_people_names_and_bots(store, kind):
    lineup = [("Z", None), ("Bot B", "random"), ("Bot Wrangler", None), ("Owl", "search"), ("E", None)]
    game = petlab.new_game("petopolis", names=[name for name, _ in lineup])
    shared = open_table(store, [bot for _, bot in lineup], game)
    shared.hand_to(4, "heuristic")
    page = kind(Window(), {"game": "petz"}, store)
    assert "pt-assumed" not in click(page, "open", file=shared.saved())
    assert seats(begin(page, store)) == lineup


def test_the_stored_sample_names_its_bots(store):
    page = PlayPage(Window(), {}, store)
    click(page, "open", file=(STORED / "format-2" / "people-and-bots.json").read_bytes())
    assert seats(begin(page, store)) == [("Fox", None), ("Bot B", "random"), ("Hare", None)]


@both_pages
@pytest.mark.parametrize(
    ("names", "bots", "said"),
    [
        (["Fox", "B", "Hare"], [None, None, None], "so every seat is a person's"),
        (["Fox", "Bot B", "C"], [None, "heuristic", None], "so the usual bot plays for Bot B"),
    ],
)
def test_an_older_file_opens_and_the_page_says_what_it_assumed(store, kind, names, bots, said):
    page = kind(Window(), {}, store)
    assert said in text_of(
        click(page, "open", file=to_json(petlab.new_game("petopolis", names=names)).encode())
    )
    assert seats(begin(page, store)) == list(zip(names, bots, strict=True))


@pytest.mark.parametrize("bot", ["own", "trained:missing.json", "search:999999999"])
def test_a_file_seats_only_the_games_own_bots(store, bot):
    saved = json.loads(open_table(store, [None, "random"]).saved()) | {"bots": [None, bot]}
    page = PlayPage(Window(), {}, store)
    assert "usual one stands in" in click(page, "open", file=json.dumps(saved).encode())
    assert page.setup.bots == [None, "heuristic"]


def test_a_notebooks_table_opens_a_saved_game_with_its_line_up():
    saved = local_match(petlab.new_game("petopolis", 3), [None, "random", None]).saved()
    page = TablePage(Window(), local_match("petopolis"))
    click(page, "open", file=saved)
    assert page.match.storage.bots == [None, "random", None] and not page.notice
    click(page, "open", file=to_json(page.game).encode())
    assert "keep their seats" in page.notice


@both_pages
@pytest.mark.parametrize(("players", "cards"), [(7, 54), (8, 108), (14, 108)])
def test_mewmew_gets_the_decks_that_its_table_needs(store, kind, players, cards):
    page = kind(Window(), {"game": "mewmew"}, store)
    said = text_of(click(page, "players", players))
    assert f"({cards} in this game)" in said and ("so 2 decks are shuffled" in said) == (players > 7)
    assert len(begin(page, store).game.variant.cards) == cards


@both_pages
def test_a_preset_fills_the_form_and_the_count_follows(store, kind):
    page = kind(Window(), {"game": "mewmew"}, store)
    html = click(page, "preset", "Special Edition")
    assert "(60 in this game)" in html and 'data-value="Special Edition" aria-pressed="true"' in html
    assert begin(page, store).table.label == "MewMew Woof for 4, Special Edition: on"


@pytest.mark.parametrize("game", game_names())
def test_main_choices_come_first_and_older_rulings_last(store, game):
    page, definition = PlayPage(Window(), {"game": game}, store), find_game(game)
    first, more = (
        re.findall(r'name="option-(?!house_rules)(\w+)"', part) for part in page.html.split("pt-options", 1)
    )
    assert 2 <= len(first) <= 3 and {*first, *more} == set(definition.options.model_fields) - {
        "looks",
        "house_rules",
    }
    older = {
        "petopolis": ["benefits_once", "top_up_before_spending"],
        "mewmew": ["reshuffle_traps", "late_shields"],
    }
    assert more[more.index("turn_cap") + 1 :] == older.get(game, [])
    for preset in definition.presets:
        click(page, "preset", preset)
        assert page.setup.options.preset == preset and page.setup.deal().decision


def test_a_look_is_picked_in_the_set_up_and_makes_no_new_variant(store):
    usual = begin(PlayPage(Window(), {"game": "shapeshift"}, store), store)
    picked = begin(PlayPage(Window(), {"game": "shapeshift"}, store), store, **{"look-0": "red-haired man"})
    sentences = [figure(shared.view(0), 0).sentence for shared in (usual, picked)]
    assert sentences == ["An ordinary woman.", "An ordinary man."]
    assert (picked.table.variant, picked.table.label) == (usual.table.variant, usual.table.label)
    assert b'"looks"' not in usual.saved() and not figure(petlab.load(picked.saved()).view(0), 0).female


def test_a_tester_picks_a_look_as_they_sit_down_and_other_screens_see_it(store):
    other = open_table(store, game="shapeshift")
    page = JoinPage(Window(), {"key": other.table.seats[1].key}, store)
    click(page, "join", name="B", look="fair-haired woman")
    other.refresh()
    assert [figure(view, 1).sentence for view in (other.view(0), page.table.view())] == [
        "An ordinary woman."
    ] * 2


def test_the_log_says_which_way_changes_are_passed_and_an_older_log_still_agrees():
    table = {"hand": ["Centrifugal force"], "changes": [["Bat wings"], [], []]}
    game = petlab.scenario("shapeshift", moves=["play Centrifugal force", "pass left"], **table)
    said = "A plays Centrifugal force: everyone passes a change to the left."
    assert said in [event.text for event in game.view(1).events]
    assert not petlab.load(to_json(game).replace(said, "A plays Centrifugal force.").encode()).divergence
    with pytest.warns(UserWarning, match="replays differently"):
        petlab.load(to_json(game).replace("to the left.", "to the right.").encode())


CODE_WORDS = re.compile(
    r"`|\b[a-z]+_[a-z_]+\b|\b(True|False|None|JSON|[Ss]eat 0)\b(?! of)"
    r"|\w ?= ?\w|[a-z] ms\b|Input should|[{}\[\]]"
)


def code_words(html):
    text = text_of(html)
    return [text[max(found.start() - 30, 0) : found.end() + 30] for found in CODE_WORDS.finditer(text)]


def test_the_search_for_code_words_finds_them():
    for words in ("special_edition = True", "Bot reaction ms", "the `decks` option", "It is not valid JSON"):
        assert code_words(f"<p>{words}</p>") and code_words(f'<i title="{words}"></i>')


@pytest.mark.slow
@pytest.mark.parametrize("game", game_names())
def test_no_code_words_reach_players(store, game):
    definition = find_game(game)
    flipped = {
        name: not field.default
        for name, field in definition.options.model_fields.items()
        if field.annotation is bool
    }
    odd = petlab.new_game(game, 3, seed=1, starting_seat=1, **flipped)
    host, play = (kind(Window(), {"game": game}, store) for kind in (HostPage, PlayPage))
    pages = [HomePage(Window()).html, host.html, play.html, rules_page(odd.variant)]

    saved = to_json(odd)
    for page, act in ((host, "open_table"), (play, "start")):
        for name in definition.options.model_fields:
            page.handle(Click(act=act, fields={f"option-{name}": "99999.5"}))
            assert page.notice
            pages.append(page.notice)
            page.setup.options.reset()
        for damaged in (
            saved[:-9],
            "[]",
            saved.replace('"seed": 1', '"seed": []'),
            saved.replace("turn_cap", "a_b"),
        ):
            click(page, "open", file=damaged.encode())
            assert "saved game" in page.notice
            pages.append(page.notice)

    shared = open_table(store, [None, "random", "random"], odd)
    join = JoinPage(Window(), {"key": shared.table.seats[0].key}, store)
    pages += [join.html, click(join, "join", name="Fox"), click(host, "tab", "tables")]
    shared.refresh()
    shared.let_bots_move()
    pages += [click(join.table, "panel", drawer) for drawer in ("log", "rules", "tools")]
    pages.append(TablePage(Window(), local_match(petlab.play_out(odd))).html)
    assert [found for page in pages for found in code_words(page)] == []


@pytest.mark.parametrize("game", game_names())
def test_rules_call_options_what_the_set_up_calls_them(game):
    definition = find_game(game)
    titles = {field_title(definition.options, name) for name in definition.options.model_fields}
    cited = {name for rule in definition.rules for name in re.findall("option “(.*?)”", rule.text)}
    assert cited and cited <= titles
