"""What a release promises for good. Add to these lists; never take from them."""

import ast
import re
import subprocess
import sys
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

import pytest
import typer

import petlab
from petlab import engine
from petlab.cli import build_app
from petlab.course.copies import served_copy
from petlab.games import find_game
from petlab.playtest import shipped
from petlab.playtest.shelf import shelve
from petlab.playtest.store import Store
from petlab.server.notebooks import read_notebook
from petlab.widgets.screen import Screen

ROOT = Path(__file__).parent.parent

NAMES = """BalanceLab DeckError IllegalMove NeedLab PetlabError SaveError SetupError Stepper Table Workshop
    card_graph
    card_worth compare draw ladder load load_deck new_game outcome_graph play_out reaction_graph scenario
    Picture option_controls simulate sweep why_silent load_bot train tune history env"""
AUTHORING = """Description Part
    Batch Card Deck DeckError Dialogue EVERYONE Eye Face GameDefinition Move NOBODY Options PASS
    Position Refusal Rule Scenario SetupError State Steps View Zone carry_out interned only per_variant
    privately topic leaders Counter Dice Grid HexGrid Map Supply Token Track"""
BATCH = (
    "--players --games --bots --seed --workers --dask --deck --set --rotate --fast --rollouts --csv --report"
    " --tab"
)
COMMANDS = {
    "serve": "--port --no-browser --network --lessons --data --game --max-kernels --base-url --public-url"
    " --preheat",
    "lab": "folder --port --no-browser --teacher --no-launch",
    "replay": "file --seat --game --rules --html",
    "simulate": f"game {BATCH} --measure --until-settled",
    "new-game": "folder --like",
    "check": "game --games --players --seed --set",
    "compare": f"game --change --count --new-deck --sweep --worth --measure {BATCH} --until-settled",
    "train": "game file --players --seconds --games --seed --deck --set --tab",
    "publish": "folder --game --deck --only --set --house-rule --no-tours",
    "tune": "game --vary --house-rule --target --measure --players --games --bots --seed --workers --dask"
    " --deck --set --fast --rollouts --csv --report --tab",
    "deck export": "game file --force --sentences",
    "deck check": "game file --games --seed --players --tab",
    "deck print": "game sheet --output --paper --backs --changed --force --tab",
}
PAGES = {"home", "play", "table", "stepper", "need-lab", "balance", "workshop", "host"}
PAGES |= {"class", "classroom", "projector"}
# What released notebooks, lessons, dashboards and docs import, by module. People have copies of those.
IMPORTS = {
    "analysis.chances": "ChanceCurve",
    "analysis.estimates": "wilson",
    "analysis.ladder": "ladder",
    "analysis.outcomes": "outcome_graph",
    "analysis.reactions": "reaction_graph",
    "analysis.watching": "deepest",
    "analysis.worth": "card_worth",
    "bots.choosing": "usual_bot",
    "bots.search": "hints search_bot",
    "bots.seating": "Seating play_out",
    "course": "open_lesson",
    "abilities": """PREVENT QUESTIONS AbilityCard Guess SentenceError Use Vocabulary done_by extend in_force
        in_sentences prevented settle""",
    "course.exhibits": "Bench Exhibit",
    "course.lessons": "lesson4_risk lesson6_costs lesson7_skill",
    "course.lessons.lesson1_rules": "CALM standoff",
    "course.lessons.lesson2_dynamics": "classroom_game hot_potato kingmaker",
    "course.lessons.lesson3_probability": "TARGET stock_counts",
    "course.lessons.lesson5_timing": "ambush ambush_figure feud_facts feud_figure",
    "course.lessons.lesson8_playtesting": "MATTERS missed raid",
    "course.lessons.shortcuts": "Case rate sorting spread",
    "course.lessons.turns": "whole_turns",
    "course.parts": "Exercise Experiment Lesson Practice Results band",
    "course.questions": "Hint Question read_number",
    "display.graphs": "chain_figure draw outcome_figure",
    "display.lesson_figures": "Figure bars lines",
    "display.palette": "GOLD TEAL TEMPLATE",
    "engine.chance": "stable_hash",
    "engine.errors": "PetlabError shorten",
    "engine.game": "Game",
    "games.mewmew.menus": "has_combo",
    "games.mewmew.state": "MewMew",
    "games.petopolis": "GAME",
    "games.petopolis.cards": "Effect Target Trigger",
    "games.petz": "lab resolve_pet",
    "games.petz.lab": """best_assignments compare_presets example heat_figure heat_map odds
        odds_figure rescues resolve sankey shop""",
    "games.petz.lab.chances": "PetOdds",
    "games.petz.lab.figures": "percent",
    "games.petz.needs": "loss_cost",
    "games.petz.options": "PetzOptions",
    "games.petz.preview": "preview",
    "games.shapeshift.avatars": "figure",
    "games.shapeshift.state": "Shapeshift",
    "games.starting": "load_deck make_variant new_game scenario",
    "playtest.results": "load_playtests",
    "playtest.shared_game": "SharedGame StaleMove",
    "playtest.store": "Store usual_names variant_of",
    "playtest.visit": "can_open data_folder is_host link public_url query share_link",
    "testing": "check_game",
    "widgets.balance_lab": "BalanceLab",
    "widgets.door": "Door",
    "widgets.explorer": "Explorer",
    "widgets.home": "Home",
    "widgets.host": "Host",
    "widgets.play": "Play",
    "widgets.plot": "Plot",
    "widgets.workshop": "Workshop",
}
# A page, an address's query, and words that the last parameter puts on the page.
ADDRESSES = [
    ("play", "game=mewmew", "Special Edition"),
    ("play", "game=petz&deck={deck}", "{deck}"),
    ("play", "game=mewmew&scenario=stampede", "A Stampede turns the table"),
    ("play", "key={seat}", "Tree Mouse"),
    ("table", "key={spectator}", "Energy Elephant"),
    ("stepper", "game=mewmew", "The Mouse and the Elephant"),
    ("stepper", "game=mewmew&scenario=stampede", "sends play back to A"),
    ("need-lab", "example=doomed", "will not last the day"),
    ("need-lab", "deck={deck}", "With your own cards"),
    ("balance", "game=mewmew", "Special Edition"),
    ("balance", "game=petz&deck={deck}", "Newcomer"),
    ("workshop", "game=mewmew", "Tree Mouse"),
    ("workshop", "game=petz&deck={deck}", "Newcomer"),
    ("host", "game=mewmew", "Special Edition"),
    ("host", "game=petz&deck={deck}", "{deck}"),
    ("lessons/1-rules-as-a-system", "work={work}", "my own words"),
]


def test_the_public_names_exist_and_the_docs_teach_each():
    assert sorted(petlab.__all__) == sorted(NAMES.split())
    assert sorted(engine.__all__) == sorted(AUTHORING.split())
    docs = "".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md"))
    assert [
        name for name in petlab.__all__ if not getattr(petlab, name) or not re.search(rf"\b{name}\b", docs)
    ] == []


def commands(command, words=()):
    if hasattr(command, "commands"):
        return {
            name: flags
            for word, sub in command.commands.items()
            for name, flags in commands(sub, (*words, word)).items()
        }
    return {
        " ".join(words): " ".join(
            part.opts[0] for part in command.params if not getattr(part, "hidden", False)
        )
    }


def test_the_command_line():
    assert commands(typer.main.get_command(build_app())) == COMMANDS


def test_the_pages_and_the_only_ones_that_testers_may_open():
    dashboards = {page: read_notebook(path) for page, path in shipped.pages().items() if "/" not in page}
    assert set(dashboards) == PAGES
    assert {page for page, book in dashboards.items() if book.metadata.get("petlab", {}).get("guests")} == {
        "home",
        "table",
        "class",
    }


@pytest.mark.parametrize("module", IMPORTS)
def test_what_released_notebooks_import_is_still_there(module):
    exec(f"from petlab.{module} import {', '.join(IMPORTS[module].split())}", {})


def test_a_program_can_drive_a_table():
    table = petlab.Table(petlab.scenario("petopolis", "snake", moves=[]), people=[0, 1])
    table.always_use(1, "Snake", True)
    assert list(table.standing_orders(1)) == ["Snake"]
    table.always_use(1, "Snake", False)
    assert not table.standing_orders(1)

    table.submit(0, "play Rockslide", None, table.number(table.game.view(0)))
    assert table.game.decision.kind == "aim"
    table.take_back(0, table.number(table.game.view(0)))
    assert table.game.decision.kind == "action"


def test_a_program_can_play_a_study_deal_by_deal():
    whole = petlab.simulate("mewmew", games=4, seed=1)
    study = type(whole)(whole.plan, 4)
    for played in study.play(study.deals_left()):
        study.take(played)
    assert study.games.equals(whole.games)


@pytest.fixture
def kept(tmp_path, monkeypatch):
    """A data folder with a deck and a table in it. Gives what an address names them by."""
    monkeypatch.setenv("PETLAB_DATA", str(tmp_path))
    stock = find_game("petz").stock
    deck = shelve(stock.adding("pets", **stock.by_name["Uni"].model_dump() | {"name": "Newcomer"}))
    store = Store()
    table = store.open_table(petlab.scenario("mewmew", "mouse-and-elephant"), [None, None])
    store.close()
    work = urlsafe_b64encode(zlib.compress(b'{"written": {"why": "my own words"}}')).decode()
    return {"work": work, "deck": deck, "seat": table.seats[0].key, "spectator": table.watch_key}


def shown_at(page, query, monkeypatch):
    """The HTML of the widgets that a page's notebook ends its cells with."""
    monkeypatch.setenv("PETLAB_PAGE", page)
    monkeypatch.setenv("PETLAB_ROLE", "host")
    monkeypatch.setenv("QUERY_STRING", query)
    notebook = read_notebook(shipped.pages()[page])
    names, widgets = {}, []
    for cell in (served_copy(notebook) if "/" in page else notebook)["cells"]:
        if cell["cell_type"] == "code":
            *statements, last = ast.parse("".join(cell["source"])).body
            ending = ast.unparse(last)
            exec(ast.unparse(statements), names)
            widgets.append(eval(ending, names) if isinstance(last, ast.Expr) else exec(ending, names))
    return "".join(map(html_in, widgets))


def html_in(widget):
    own = widget.html if isinstance(widget, Screen) else ""
    return own + "".join(map(html_in, getattr(widget, "children", ())))


@pytest.mark.parametrize(("page", "query", "words"), ADDRESSES)
def test_a_parameter_in_an_address_changes_its_page(page, query, words, kept, monkeypatch):
    query, words = query.format(**kept), words.format(**kept)
    assert words not in shown_at(page, query.rpartition("&")[0], monkeypatch)
    assert words in shown_at(page, query, monkeypatch)


@pytest.mark.slow
def test_playing_needs_no_heavy_library():
    code = "import sys, petlab; petlab.new_game('petz')._repr_html_(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"pandas", "plotly", "ipywidgets", "networkx", "scipy", "openpyxl"} & set(loaded)
