"""Branches, notes, comparing, searching, keeping and sending."""

import html
import json
import re
import shutil
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

import petlab
from petlab.analysis.branches import Branches
from petlab.display.scene import Scene
from petlab.engine import PASS, Move
from petlab.engine.timeline import Timeline
from petlab.pages.offline import screens_in
from petlab.pages.stepper.explorer import ExplorerPage
from petlab.pages.stepper.page import StepperPage
from petlab.pages.stepper.sharing import share
from petlab.pages.stepper.tabs import TABS
from petlab.pages.window import Click, Window
from petlab.playtest.visit import Visit
from tests.pages.test_stepper_editor import click, fair, words

STORED = Path(__file__).parent.parent / "stored" / "format-2" / "two-orders.json"


def try_both_orders(page):
    page.name_branch("Skunk first")
    page.go_to_move(2)
    page.note("Here B chooses the order.")
    for move in ("react with Tiger", "steal A's Dragon", "block with Dog"):
        page.play(move)
    page.note("The Dog <b>is</b> awake.")
    return page


@pytest.fixture
def dispute():
    return try_both_orders(StepperPage(Window(), petlab.scenario("petopolis", "order-matters", played=True)))


def explorer(address):
    return ExplorerPage(Window(Visit(dict(parse_qsl(address.lstrip("?"))), page="stepper")))


def sent(page, tmp_path, **how):
    """All that the file holds, packed or not."""
    page.to_html(tmp_path / "sent.html", **how)
    text = (tmp_path / "sent.html").read_text("utf-8")
    return html.unescape(re.sub(r"<(style|script).*?</\1>", "", text, flags=re.S) + "".join(screens_in(text)))


def test_a_note_on_a_shared_step_shows_in_both_branches_and_stays_text(dispute):
    assert list(dispute.notes.values()) == ["Here B chooses the order.", "The Dog <b>is</b> awake."]
    assert "The Dog &lt;b&gt;is" in dispute.html
    assert "1. Skunk first" in dispute.html and "2. turn 1: react with Tiger" in dispute.html
    dispute.switch(0)
    assert list(dispute.notes.values()) == ["Here B chooses the order."]
    dispute.note("")
    assert dispute.notes == {}
    with pytest.raises(petlab.PetlabError, match="2,000 characters"):
        dispute.note("x" * 2001)


def test_a_note_goes_to_the_step_that_it_was_typed_at(dispute):
    dispute.handle(Click(act="note", number=1, fields={"note": "Early."}))
    assert dispute.notes[1] == "Early."


def test_removing_a_branch_leaves_its_notes_on_shared_steps(dispute):
    dispute.switch(0)
    click(dispute, "remove_branch", "0")
    assert len(dispute.branches) == 1 and len(dispute.notes) == 2


def test_two_branches_stand_side_by_side_with_what_differs_marked(dispute):
    dispute.switch(0)
    click(dispute, "compare", "1")
    left, right = dispute.html.split('class="st-half"')[1:]
    assert "data-changed" in left and "data-changed" in right
    assert "A's pets – Dragon" in words(dispute) and "B's eggs Dragon –" in words(dispute)
    assert re.search(r"Dog blocks it\. only here", words(dispute))
    dispute.index = 0
    dispute.redraw()
    assert "same cards lie in the same places" in dispute.html and "data-changed" not in dispute.html


def test_events_are_searched_by_card_seat_and_rule():
    page = StepperPage(Window(), petlab.scenario("petopolis", "snake-duel", played=True))
    click(page, "tab", "log")

    def found(**fields):
        click(page, "search", **{name.replace("_", "-"): text for name, text in fields.items()})
        events = page.branches[0].events
        return [
            events[int(id_)].text for id_ in re.findall(r'data-act="event" data-value="(\d+)"', page.html)
        ]

    assert found(search="OWL") == ["A's Rockslide tries to trash B's Owl.", "B's Owl is trashed."]
    assert found(search="reacts", search_seat="0") == ["A's Snake reacts."]
    assert found(search_rule="self-defense") == ["B's Snake reacts."]
    assert found(search="unicorn") == [] and "0 events found" in page.html


@pytest.mark.slow
def test_a_whole_game_of_dungeon_petz_lists_the_chains_in_which_something_went_wrong():
    game = petlab.play_out(petlab.new_game("petz", players=2, seed=1), "random")
    listed = re.search(r'<select name="chain".*?</select>', StepperPage(Window(), game).html, re.S)[0]
    upsets = [event for event in game.events if event.kind in game.definition.upsets]
    assert upsets and 1 < listed.count("<option") <= len(upsets) + 2


def test_a_saved_file_keeps_all_and_loads_as_the_shown_branch(dispute, tmp_path):
    dispute.save(tmp_path / "both.json")
    for path in (tmp_path / "both.json", STORED):
        assert str(petlab.load(path).steps[-1][1]) == "block with Dog"
        again = StepperPage(Window(), path)
        assert [len(game.steps) for game in again.branches] == [6, 5] and "1. Skunk first" in again.html
        assert list(again.notes.values()) == list(dispute.notes.values())


def test_a_game_with_nothing_more_to_keep_is_saved_as_before(tmp_path):
    game = petlab.scenario("petopolis", "snake", played=True)
    game.save(tmp_path / "game.json")
    StepperPage(Window(), game).save(tmp_path / "stepper.json")
    assert (tmp_path / "stepper.json").read_bytes() == (tmp_path / "game.json").read_bytes()


def test_a_file_with_no_shown_branch_is_refused_and_the_page_stays(dispute):
    saved = json.loads(STORED.read_text("utf-8"))
    del saved["branches"][1]["shown"]
    dispute.handle(Click(act="open", file=json.dumps(saved).encode()))
    assert "damaged" in dispute.notice and len(dispute.notes) == 2


def test_the_seat_survives_opening_a_file(dispute):
    dispute.view_as(1)
    dispute.handle(Click(act="open", file=STORED.read_bytes()))
    assert dispute.seat == 1
    dispute.load(petlab.new_game("petopolis", players=3), seat=2)
    dispute.handle(Click(act="open", file=STORED.read_bytes()))
    assert dispute.seat is None


def test_the_address_brings_back_branches_notes_the_seat_and_the_step():
    page = explorer("game=petopolis&scenario=order-matters")
    assert page.piece is None
    try_both_orders(page).view_as(1)
    page.back()
    again = explorer(page.window.address)
    assert (again.seat, again.index, again.notes, again.html) == (1, page.index, page.notes, page.html)


def test_a_new_position_leaves_the_last_one_with_its_branches_in_my_work():
    page = try_both_orders(explorer("game=petopolis&scenario=order-matters"))
    address = page.window.address
    click(page, "edit"), click(page, "more", "stones.0"), click(page, "begin")
    assert len(explorer(address).branches) == 2
    assert explorer(page.window.address).view.board.seats[0].stones == 1


def test_a_game_between_bots_comes_back_from_its_address():
    page = explorer("game=mewmew&scenario=bot-game")
    assert explorer(page.window.address).branches[0].steps == page.branches[0].steps


@pytest.fixture
def secrets():
    """B never sees A's Goose, Rabbit or Owl. B does hold an Owl."""
    table = {"hands": [["Goose", "Rabbit", "Owl"], ["Owl"]], "top": ["Sloth"], "seed": 987654321}
    page = ExplorerPage(Window())
    page.load(petlab.scenario("petopolis", **table, moves=["lay Goose"]))
    page.note("A is about to lay the goose.")
    page.name_branch("Goose first")
    page.play("lay Rabbit")
    page.note("A has Owls to spare.")
    page.note("Nothing secret.", 0)
    return page


def test_nothing_in_a_seats_view_names_a_hidden_card(secrets):
    secrets.view_as(1)
    for branch in (0, 1):
        secrets.switch(branch)
        for index in range(secrets.last + 1):
            secrets.index = index
            for tab in TABS.keys() - {"chances", "rules"}:
                click(secrets, "tab", tab)
                assert not re.search("Goose|Rabbit|Sloth|Owls|987654321", secrets.html, re.I)
    secrets.compare(0)
    assert not re.search("Goose|Rabbit|Sloth", secrets.html, re.I)
    assert list(secrets.notes.values()) == ["Nothing secret."]


def test_a_file_written_as_one_seat_holds_no_secret_and_says_what_it_left_out(secrets, tmp_path):
    assert "Goose first" in sent(secrets, tmp_path)
    with pytest.warns(UserWarning) as remarks:
        text = sent(secrets, tmp_path, seat=1)
    assert not re.search("Goose|Rabbit|Sloth|Owls|987654321", text, re.I) and "Nothing secret." in text
    said = [str(remark.message) for remark in remarks if remark.category is UserWarning]
    assert "2 notes" in said[1] and "1 branch name" in said[2]


def test_a_seats_file_is_the_same_whatever_is_hidden_from_it(tmp_path):
    def written(egg, drawn, seed):
        game = petlab.scenario(
            "petopolis",
            hands=[[egg, "Owl"], ["Hen"]],
            top=[drawn],
            seed=seed,
            hand_size=1,
            moves=[f"lay {egg}"],
        )
        StepperPage(Window(), game, seat=1).to_html(tmp_path / "file.html")
        return (tmp_path / "file.html").read_bytes()

    assert written("Goose", "Crab", 1) == written("Snake", "Tiger", 1)


def test_a_secret_question_is_no_step_for_the_others():
    def turn(state):
        began = state.begin_turn(0, rule="turn")
        if state.seed:
            yield state.ask("go", 0, "Go?", [Move("go"), PASS], rule="turn", secret=True)
        state.emit("go", 0, "{seat} goes.", rule="turn", cause=began)
        yield state.ask("go", 1, "Go?", [Move("go"), PASS], rule="turn")

    asked, unasked = (petlab.new_game(replace(fair(), play=turn), seed=seed) for seed in (1, 0))
    asked.play("pass")
    assert share(Branches(asked), 1).html == share(Branches(unasked), 1).html


def test_the_file_has_every_event_with_its_rule_and_the_branches_and_notes(dispute, tmp_path):
    text = sent(dispute, tmp_path)
    rulebook = dispute.game.definition.rulebook
    for game in dispute.branches:
        assert all(event.text in text and rulebook[event.rule].text in text for event in game.events)
    assert all(
        words in text
        for words in ("from the rulebook", "Skunk first", "Here B chooses the order.", "st-row-reaction")
    )
    file = (tmp_path / "sent.html").read_text("utf-8")
    assert len(file) < 10**6 and "<b>is</b>" not in file + "".join(screens_in(file))
    click(dispute, "share")
    assert dispute.window.file == ("petopolis-turn-1.html", file.encode()) and "every card" in dispute.html


def test_a_running_games_secrets_are_shown_only_after_asking():
    page = StepperPage(Window(), petlab.scenario("petopolis", hands=[["Goose"], []]), 1, guarded=True)
    click(page, "seat", "all")
    assert "may not see yet" in page.html and "Goose" not in page.html
    click(page, "keep_hidden"), click(page, "reveal"), click(page, "save")
    assert page.seat == 1 and page.window.file is None
    click(page, "seat", "0"), click(page, "reveal")
    assert "Goose" in page.html


@pytest.mark.slow
def test_a_board_drawn_from_earlier_parts_is_the_board_drawn_afresh():
    timeline = Timeline(petlab.play_out(petlab.new_game("petz", players=2, seed=1, turn_cap=3), "heuristic"))
    drawn, before = {}, None
    for index, frame in enumerate(timeline.frames):
        if frame.state.turn == 3:  # the first round with every stage in it
            view = timeline.view(index, "all")
            afresh, reused = Scene(view, before), Scene(view, before, drawn=drawn)
            assert (reused.html, reused.spots) == (afresh.html, afresh.spots), index
            before = afresh.spots
    assert {"stalls", "calendar", ("shop", 0, True)} <= drawn.keys()


def test_a_designers_own_picture_is_in_the_file(tmp_path):
    deck = petlab.load(STORED.parent.parent / "format-1" / "own-picture.json").variant.deck
    card = next(card for card in deck if isinstance(card.art, petlab.Picture))
    page = StepperPage(Window(), petlab.scenario(deck.game, deck=deck, hands=[[card.name], []]))
    code = re.search(r'data-picture="(.*?)"', sent(page, tmp_path))[1]
    assert re.search(rf"\.pl-art-{code}\b[^}}]*url\(data:image/", (tmp_path / "sent.html").read_text("utf-8"))


def test_a_stored_position_opens_with_its_draft_and_the_branches_behind_it():
    page = ExplorerPage(Window())
    shutil.copytree(STORED.parent.parent / "position-1", page.shelf.folder, dirs_exist_ok=True)
    page = explorer("work=00000000000000aa")
    assert "Remove Owl from A: Eggs" in page.html
    click(page, "cancel")
    assert len(page.branches) == 2 and len(page.notes) == 2
