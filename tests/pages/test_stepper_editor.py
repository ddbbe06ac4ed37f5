"""Building a position by clicking."""

import html
import re
from typing import Annotated

import pytest
from pydantic import Field

import petlab
from petlab.engine import (
    Card,
    Counter,
    Dice,
    GameDefinition,
    Grid,
    Move,
    Part,
    Position,
    Rule,
    State,
    Token,
    Track,
    Zone,
)
from petlab.engine.timeline import Timeline
from petlab.pages.stepper.draft import DraftPosition
from petlab.pages.stepper.explorer import ExplorerPage
from petlab.pages.stepper.page import StepperPage
from petlab.pages.window import Click, Window
from petlab.playtest.visit import Visit

GAMES = ("petopolis", "mewmew", "shapeshift", "petz")


def click(page, act, value="", **fields):
    page.handle(Click(act=act, value=value, fields=fields))


def put(page, zone, *cards):
    assert f'data-act="zone" data-value="{zone}"' in html.unescape(page.html)
    click(page, "zone", zone)
    for card in cards:
        assert f'data-act="pick" data-value="{card}"' in html.unescape(page.html)
        click(page, "pick", card)


def enter(page, key, text):
    assert f'name="{key}"' in html.unescape(page.html)
    click(page, "set", key, **{key: text})


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page.html)).split())


def empty_table(game, players=2):
    page = StepperPage(Window(), petlab.new_game(game, players=players, seed=1))
    click(page, "new")
    return page


def run_call(page):
    return eval(html.unescape(re.search(r'class="st-call"[^>]*>(.*?)</pre>', page.html, re.S)[1]))


def test_a_dispute_is_built_by_clicking_and_the_call_makes_the_same_game():
    page = empty_table("petopolis")
    put(page, "hands.1", "Rockslide")
    put(page, "pets.0", "Snake", "Hen", "Owl")
    click(page, "remove", "pets.0#1")
    click(page, "more", "stones.1")
    click(page, "options", **{"option-starting_seat": "1", "option-revenge_target": "any_rival"})
    called = run_call(page)
    click(page, "begin")
    yards = page.view.board.seats
    assert (yards[0].pets, yards[1].stones, page.view.decision.seat) == (("Snake", "Owl"), 1, 1)
    assert page.game.options.revenge_target == "any_rival"
    assert called.view("all").to_dict() == page.game.view("all").to_dict()


def test_the_picker_offers_what_fits_and_finds_by_name_or_by_deed():
    page = empty_table("petopolis")
    click(page, "zone", "pets.0")
    assert 'data-value="Snake"' in page.html and 'data-value="Rockslide"' not in page.html
    click(page, "find", " TIG")
    assert re.findall(r'data-key="offer:(.*?)"', page.html) == ["Tiger"]
    click(page, "find", "steal")
    assert 'data-key="offer:Tiger"' in page.html and 'data-key="offer:Owl"' not in page.html
    click(page, "pick", find="snake")  # the Enter key
    assert "Remove Snake from A: Pets" in page.html


def test_an_impossible_position_says_why_and_keeps_what_was_entered():
    page = empty_table("petopolis")
    put(page, "pets.1", "Unicorn", "Dragon", "Phoenix")
    assert "B has enough hatched mythicals to have won already" in words(page)
    click(page, "begin")
    assert page.html.count("Remove ") == 3
    click(page, "undo")
    enter(page, "stones.0", "lots")
    assert (
        "“A: Stones” must be a whole number from 0 up to 99." in words(page) and 'value="lots"' in page.html
    )
    enter(page, "stones.0", "2")
    assert "A game can start here" in words(page) and page.html.count("Remove ") == 2


def test_eggs_that_hatch_on_the_first_turn_are_announced():
    page = empty_table("petopolis")
    put(page, "eggs.1", "Snake")
    assert "at once" not in words(page)
    click(page, "options", **{"option-starting_seat": "1"})
    assert "This will change at once. B hatches Snake." in words(page)


def test_a_seat_that_leaves_and_comes_back_has_its_cards():
    page = empty_table("petopolis", 3)
    put(page, "pets.2", "Owl")
    click(page, "players", "2")
    assert run_call(page).players == 2
    click(page, "players", "3")
    assert run_call(page).view("all").board.seats[2].pets == ("Owl",)


def test_the_typed_form_and_the_table_follow_each_other():
    page = empty_table("petopolis")
    put(page, "pets.0", "Owl")
    assert "pets: Owl |" in page.html
    click(page, "describe", position="pets: snake | | tiger")
    assert "Remove Snake from A: Pets" in page.html and "Remove Tiger from C: Pets" in page.html


def test_mewmew_is_set_up_with_its_sanctuary_and_calls():
    page = empty_table("mewmew")
    assert "A has no cards" in words(page)
    put(page, "hands.0", "Tree Mouse")
    put(page, "hands.1", "Fire Fox", "Trap")
    put(page, "sanctuary", "Energy Elephant")
    enter(page, "called.0", "true")
    click(page, "begin")
    assert "play Tree Mouse" in map(str, page.view.moves) and page.game.state.calls[0].made


def test_shapeshift_is_set_up_with_attachments_and_mirrors():
    page = empty_table("shapeshift", 3)
    put(page, "changes.1", "Canine tail", "Bunny ears", "Anthro")
    enter(page, "attached.1.Anthro", "Bunny ears")
    put(page, "gear.2", "Mirror")
    assert "No game can start" in words(page)
    enter(page, "reflects.2", "1")
    assert 'data-value="hands.0"' not in page.html
    click(page, "begin")
    assert (page.game.state.worn(1)[2], page.game.state.reflects) == (("Anthro", "Bunny ears"), {2: 1})


def test_dungeon_petz_is_set_up_with_plots_food_and_a_market():
    page = empty_table("petz")
    put(page, "shops.0.plots.1.pet", "Direbunny")
    put(page, "shops.0.plots.1.cage", "Iron Cage")
    enter(page, "shops.0.plots.1.size", "4")
    click(page, "more", "shops.0.vegetables.1")
    put(page, "market.young_pets", "Uni")
    enter(page, "shops.0.plots.1.suffering", "5")
    assert "Direbunny is lost already" in words(page)
    click(page, "less", "shops.0.plots.1.suffering")
    click(page, "begin")
    shop = page.view.board.seats[0]
    assert (shop.plots[1].cage, shop.plots[1].pet.suffering, shop.vegetables) == ("Iron Cage", 4, (0, 1, 0))
    assert page.view.board.stalls["young"] == ("Uni",)


def table_of(state):
    """Who holds what, and what lies in the open. Discards and piles aside, a position keeps all that."""
    return {
        (zone.name, zone.owner): sorted(state.variant.names[card] for card in zone)
        for zone in state.zones()
        if zone.owner is not None or zone.name.split()[0] in ("hand", "market", "trash", "known")
    }


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_any_moment_of_a_game_opens_as_a_possible_position_and_a_turns_start_comes_back_the_same(name):
    timeline = Timeline(
        petlab.play_out(petlab.new_game(name, players=2 if name == "petz" else 3, seed=4), "heuristic")
    )
    frames, same = timeline.frames, 0
    for index in range(0, len(frames), len(frames) // (8 if name == "petz" else 20)):
        verdict = DraftPosition.at(timeline, index).judge()
        assert verdict.game, (index, verdict.fault)
        opening = timeline.opening(index)
        if frames[index].at_rest and opening.steps == frames[index].steps and not frames[index].state.outcome:
            assert table_of(verdict.game.state) == table_of(frames[index].state), index
            assert verdict.game.decision.seat == timeline.game.at(opening.steps).decision.seat
            same += 1
    assert same or name == "petz"


@pytest.mark.parametrize("name", GAMES)
def test_editing_a_shipped_position_and_changing_nothing_gives_its_table(name):
    for named in petlab.new_game(name).definition.scenarios:
        game = petlab.scenario(name, named.name, moves=[])
        built = DraftPosition.at(timeline := Timeline(game), timeline.frame_after(0)).build()
        assert built.view("all").board == game.view("all").board, named.name


def test_in_mid_turn_the_table_is_taken_as_shown_or_from_the_turns_start():
    page = StepperPage(Window(), petlab.scenario("petopolis", "snake", played=True))
    page.go_to_move(2)
    click(page, "edit")
    assert "Remove Owl from Trash" in page.html and "The turn begins anew" in words(page)
    click(page, "edit", "rewind")
    assert "Remove Owl from B: Pets" in page.html
    click(page, "cancel")
    assert len(page.branches[0].steps) == 4


def test_an_unfinished_position_outlives_a_reload():
    page = ExplorerPage(Window(Visit({"game": "petopolis"}, page="stepper")))
    click(page, "new")
    put(page, "pets.1", "Unicorn", "Dragon", "Phoenix")
    again = ExplorerPage(Window(Visit({"work": page.piece.id}, page="stepper")))
    assert "have won already" in words(again) and again.html.count("Remove ") == 3


# Games of one's own


class Fair(State):
    def set_up(self):
        self.deck = Zone.pile("deck", range(len(self.cards)))
        self.hands = [Zone.hand(seat) for seat in range(self.players)]
        self.coins = [3] * self.players
        self.mover = self.options.starting_seat
        self.dice, self.luck = Dice("dice", 2), Counter("luck", seats=self.players)
        self.road, self.field = Track("road", 5), Grid("field", 2, 2)


def fair_turn(state):
    turn = state.begin_turn(seat := state.mover, rule="turn")
    yield state.ask("go", seat, "Go?", [Move("go"), Move("run")], rule="turn")
    state.draw(state.deck, state.hands[seat])
    state.coins[seat] += 1
    state.road.advance(Token(seat, "pawn"))
    state.mover = (seat + 1) % state.players
    state.emit("go", seat, "{seat} goes.", rule="turn", cause=turn)


def fair(**more):
    cards = [Card(name="Apple", count=6), Card(name="Pear", count=1)]
    return GameDefinition(
        name="fair",
        players=range(2, 4),
        rules=[Rule("turn", "Go.")],
        cards=cards,
        state=Fair,
        play=fair_turn,
        **more,
    )


def test_a_game_with_no_position_of_its_own_is_edited_by_its_zones_counters_and_components():
    game = petlab.new_game(fair(), seed=1)
    game.play("go")
    page = StepperPage(Window(), game)
    page.index = page.last
    click(page, "edit")
    assert "counters.mover" not in page.html  # that is "Who moves"
    click(page, "clear")
    put(page, "zones.B's hand", "Pear")
    enter(page, "counters.coins.0", "9")
    enter(page, "components.dice.1", "6")
    click(page, "more", "components.luck.1")
    for space in ("road.2", "road.4", "field.b1"):
        click(page, "zone", f"components.{space}")
        click(page, "token", "B's pawn")
    called = run_call(page)
    click(page, "begin")
    state, pawn = page.game.state, Token(1, "pawn")
    assert (page.view.decision.seat, state.coins, state.cards[state.hands[1][0]].name) == (1, [9, 3], "Pear")
    assert (state.dice.values, list(state.luck), state.road.find(pawn), state.field.find(pawn)) == (
        [None, 6],
        [0, 1],
        [4],
        ["b1"],
    )
    assert called.view("all").to_dict() == page.game.view("all").to_dict()
    assert petlab.load(StepperPage.as_file(page.work().content)[1]).state.coins == [9, 3]


def test_a_game_of_ones_own_is_read_from_any_moment():
    game = petlab.new_game(fair(), seed=1)
    game.play("go")
    built = DraftPosition.at(timeline := Timeline(game), len(timeline.frames) - 1).build()
    assert table_of(built.state) == table_of(game.state) and built.decision.seat == 1
    assert (built.state.coins, built.state.road) == ([4, 3], game.state.road)


def test_a_position_of_ones_own_is_edited_by_its_fields():
    class FairPosition(Position):
        hands: Annotated[list[list[str]], Part(holds=lambda card: card.name != "Pear")] = Field(default=[])
        weather: int = 0

    def arrange(state, position):
        for names, hand in zip(position.hands, state.hands, strict=False):
            for name in names:
                state.place(name, state.deck, hand)

    game = petlab.new_game(fair(position=FairPosition, arrange=arrange), seed=1)
    page = StepperPage(Window(), game)
    click(page, "edit")
    assert "does not say how to read “weather”" in words(page)
    put(page, "hands.1", "Apple")
    assert 'data-key="offer:Pear"' not in page.html
    click(page, "begin")
    assert len(page.game.state.hands[1]) == 1


def test_house_rules_outlive_the_editor():
    rules = ("When a player lays an egg, draw a card.",)
    page = StepperPage(Window(), petlab.new_game("petopolis", seed=1, house_rules=rules))
    click(page, "edit")
    assert run_call(page).options.house_rules == rules
    click(page, "begin")
    assert page.game.options.house_rules == rules
