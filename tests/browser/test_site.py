"""`petlab publish`, from the build to a visitor who has gone offline."""

import json
import re
from importlib.metadata import distributions
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from playwright.sync_api import expect

import petlab
from petlab.course import answers, copies
from petlab.games import BUILT_IN, find_game
from petlab.playtest import shipped
from petlab.playtest.store import Store
from petlab.playtest.visitor_file import take_in
from petlab.publish import fetching
from petlab.publish.parcels import unzipped
from petlab.publish.site import publish
from petlab.sheets import write_deck
from tests.browser.pages import visit, wait_ready
from tests.browser.playing import click_a_move, play_to_the_end, tool
from tests.servers import write_notebook
from tests.sites import SUBFOLDER, file_server, first_parcel

TRANSCRIPTS = """
import json, petlab
from petlab.games import BUILT_IN
def transcript(name, bots):
    return [event.text for event in petlab.play_out(petlab.new_game(name, 2, seed=7), bots).events]
found = json.dumps([transcript(name, bots) for name in sorted(BUILT_IN) for bots in ("random", "heuristic")])
"""
TOUR = "import petlab\npetlab.Stepper(petlab.scenario('petopolis', 'snake', played=True))"


@pytest.fixture(scope="module")
def built(browser, tmp_path_factory):
    root, own = tmp_path_factory.mktemp("www"), tmp_path_factory.mktemp("own")
    starter = shipped.root() / "petlab" / "examples" / "starter"
    for name in ("game.py", "cards.csv"):
        (own / name).write_bytes((starter / name).read_bytes())
    (own / "diary.txt").write_text("private")
    deck = petlab.load_deck("petopolis").changed("Snake", count=9)
    write_deck(find_game("petopolis"), deck, own / "more snakes.csv")
    write_notebook(own / "tour.ipynb", TOUR)
    publish(root / SUBFOLDER, [own / "game.py"], [str(own / "more snakes.csv")], None, [own / "tour.ipynb"])
    return SimpleNamespace(root=root, folder=root / SUBFOLDER)


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_bytes()


def go_home(page):
    page.get_by_role("link", name="Home").first.click()
    page.wait_for_selector("body[data-home][data-ready]")


def test_the_folder_holds_a_designers_files_and_no_answers(built, new_page):
    files = unzipped(first_parcel(built.folder, "petlab"))
    assert {name for name in files if name.startswith("games/")} == {"games/0/game.py", "games/0/cards.csv"}
    for path in copies.sources().values():
        text = files[f"notebooks/lessons/{path.name}"].decode()
        assert "Teacher's notes" in path.read_text("utf-8")
        assert not re.search("Teacher's notes|BEGIN SOLUTION", text)

    with file_server(built.root) as server:
        page = new_page(java_script_enabled=False)
        page.goto(server.url)
        expect(page.locator(".hm-game")).to_have_count(len(BUILT_IN) + 1)
        expect(page.get_by_text("needs petlab installed")).to_be_visible()
        assert {name.rpartition(".")[2] for name, _ in server.sent} <= {"html", "css", "js"}
        page = visit(new_page(), f"{server.url}tours/tour.html")
        expect(page.locator(".tour-screen")).to_contain_text("Rockslide")


def test_the_pins_meet_each_others_needs_and_a_game_is_under_12_mb(built):
    pins = fetching.pins()
    for name, wheel in fetching.wheels(fetching.runtime(print), print).items():
        (about,) = distributions(path=[str(wheel)])
        for needed in map(Requirement, about.requires or ()):
            if not needed.marker or needed.marker.evaluate({"extra": "", "python_version": "3.14"}):
                assert pins[canonicalize_name(needed.name)] in needed.specifier, name
    assert sum(path.stat().st_size for path in built.folder.glob("assets/*.bin")) < 11_800_000


def test_a_visitor_plays_steps_learns_and_goes_offline(built, page, tmp_path):
    with file_server(built.root) as server:
        visit(page, f"{server.url}play.html?game=petopolis")
        petlab.new_game("petopolis", 2, seed=7, mythicals_to_win=1).save(tmp_path / "saved.json")
        page.locator("[data-act=open]").set_input_files(tmp_path / "saved.json")
        page.get_by_text("Your saved game").wait_for()
        page.select_option("[name=seat-1]", "heuristic")
        page.click("[data-act=start]")
        page.locator("[name=pace]").select_option(label="instant")
        click_a_move(page, page.locator("[data-move='collect stones']"))
        expect(page.locator(".pt-bar")).to_contain_text("Turn 3")  # the bot has answered
        page.wait_for_selector(".pl-fit:has(.pl-asking) [data-move]")
        before = downloaded(page, tool(page, "[data-act=save]"))
        page.wait_for_selector("body[data-offline]")
        assert not [name for name, _ in server.sent if re.match("numpy|plotly", name)]
        page.reload()
        wait_ready(page)
        assert downloaded(page, tool(page, "[data-act=save]")) == before
        assert petlab.load(before).seed == 7 and len(petlab.load(before).steps) > 1
        assert play_to_the_end(page, prefer=("lay", "play", "use")) > 0

        page.click("[data-act=surveying]")
        page.fill("[name=comment]", "More cats")
        feedback = downloaded(page, page.locator("[data-act=survey]"))
        assert take_in(Store(tmp_path), feedback).tables[0].surveys[0].comment == "More cats"

        exec(TRANSCRIPTS, native := {})
        there = page.workers[-1].evaluate("code => pyodide.runPython(code)", f"{TRANSCRIPTS}found")
        assert json.loads(there) == json.loads(native["found"])

        go_home(page)
        page.get_by_role("link", name="Step through Petopolis").click()
        page.locator("[name=start]").select_option("snake")
        page.get_by_role("button", name="Forward one decision").click()
        page.locator(".st-row", has_text="Owl is trashed").click()
        page.get_by_role("button", name="Forward one event").click()
        expect(page.locator(".st-event")).to_contain_text("Snake")
        page.locator("[name=start]").select_option("stolen-tiger")  # the usual position would not be kept
        expect(page.locator(".st-row", has_text="Tiger").first).to_be_visible()
        page.click("[data-act=link]")
        link = page.locator("dialog[open] input").input_value()
        page.keyboard.press("Escape")

        go_home(page)
        page.get_by_role("link", name="3. Probability").click()
        exercise = page.locator("[data-exercise=deck]")
        exercise.locator("[name=cats]").fill("7")
        exercise.locator("[name=woofs]").fill("3")
        exercise.get_by_role("button", name="Check my answer").click()
        expect(exercise.locator(".ls-right")).to_be_visible()
        handed = downloaded(page, page.get_by_role("button", name="Download my answers"))
        assert answers.read_file(handed).entries.forms["deck"] == {"cats": "7", "woofs": "3"}

        go_home(page)
        page.get_by_role("link", name="Play with more snakes").click()
        page.click("[data-act=start]")
        page.wait_for_selector(".pl-fit")

    # The server is gone. A second tab starts from what was kept, and the first sees what it makes.
    other = visit(page.context.new_page(), link)
    expect(other.get_by_text("In My work as")).to_contain_text("Petopolis, from a link")
    go_home(other)
    other.get_by_role("link", name="Play Starter").click()
    other.click("[data-act=start]")
    other.wait_for_selector(".pl-fit")
    go_home(page)
    expect(page.locator(".hm-work li")).to_have_count(4)
    expect(page.locator(".hm-work")).to_contain_text("3. Probability")
    page.get_by_role("link", name=re.compile("Learn it.*MewMew")).click()
    click_a_move(page, page.locator("[data-move]").first)
    go_home(page)
    page.get_by_role("link", name="Balance lab").click()
    expect(page.locator("[data-page-error]")).to_contain_text("Go online")
