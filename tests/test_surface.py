"""What a release promises for good. Add to these lists; never take from them."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import petlab
from petlab import engine
from petlab.cli import build_app
from petlab.playtest import shipped
from petlab.server.notebooks import read_notebook

ROOT = Path(__file__).parent.parent

NAMES = """BalanceLab DeckError IllegalMove NeedLab PetlabError SaveError SetupError Stepper Table Workshop
    card_worth compare draw ladder load load_deck new_game outcome_graph play_out reaction_graph scenario
    simulate sweep why_silent"""
AUTHORING = """Batch Card Deck DeckError Dialogue EVERYONE Eye Face GameDefinition Move NOBODY Options PASS
    Position Refusal Rule Scenario SetupError State Steps View Zone carry_out interned only per_variant
    privately topic"""
BATCH = (
    "--players --games --bots --seed --workers --dask --deck --set --rotate --fast --rollouts --csv --report"
)
COMMANDS = {
    "serve": "--port --no-browser --network --lessons --data --game --max-kernels --base-url --public-url",
    "lab": "folder --port --no-browser --teacher --no-launch",
    "replay": "file --seat --rules",
    "simulate": f"game {BATCH}",
    "compare": f"game --change --count --new-deck --sweep --worth --measure {BATCH}",
    "deck export": "game file --force",
    "deck check": "game file --games --seed --players --tab",
    "deck print": "game sheet --output --paper --backs --changed --force --tab",
}
PAGES = {"home", "play", "table", "stepper", "need-lab", "balance", "workshop", "host"}
PARAMETERS = {
    "widgets/play.py": {"game", "key", "scenario"},
    "widgets/setup.py": {"game", "deck"},
    "widgets/host.py": {"game"},
    "widgets/door.py": {"key"},
    "widgets/explorer.py": {"game", "scenario"},
    "widgets/need_lab.py": {"deck", "example"},
    "widgets/balance_lab.py": {"game", "deck"},
    "widgets/workshop.py": {"game", "deck"},
    "course/work.py": {"work"},
}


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


def test_the_pages_and_the_only_one_that_testers_may_open():
    dashboards = {page: read_notebook(path) for page, path in shipped.pages().items() if "/" not in page}
    assert set(dashboards) == PAGES
    assert {page for page, book in dashboards.items() if book.metadata.get("petlab", {}).get("guests")} == {
        "table"
    }


def test_the_parameters_that_pages_read_from_their_address():
    reading = re.compile(r'query\)?(?:\(\))?(?:\.get\(|\[)"(\w+)"|"(\w+)" in query')
    found = {
        path.relative_to(ROOT / "petlab").as_posix(): {one or other for one, other in matches}
        for path in (ROOT / "petlab").rglob("*.py")
        if (matches := reading.findall(path.read_text("utf-8")))
    }
    assert found == PARAMETERS


@pytest.mark.slow
def test_playing_needs_no_heavy_library():
    code = "import sys, petlab; petlab.new_game('petz')._repr_html_(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"pandas", "plotly", "ipywidgets", "networkx", "scipy", "openpyxl"} & set(loaded)
