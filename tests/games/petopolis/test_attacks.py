import pytest

import petlab
from tests.games.petopolis.table import eggs, hand, moves, pets, position, refusing_rule, stones, texts, yard

TRASH_OWL = ("play Rockslide", "trash B's Owl")


def played(name, **options):
    return petlab.scenario("petopolis", name, played=True, **options)


@pytest.mark.rule("trash")
def test_a_trashed_pet_lies_on_the_trash():
    game = position(*TRASH_OWL, hands=[["Rockslide"]], pets=[[], ["Owl", "Hen"]])
    assert pets(game, 1) == ["Hen"]
    assert [game.state.cards[card].name for card in game.state.trash] == ["Rockslide", "Owl"]


@pytest.mark.rule("eggs-safe", "rivals-only", "attack")
def test_only_a_rivals_hatched_pets_can_be_trashed_or_stolen():
    table = {"hands": [["Rockslide", "Tempting Treat"]], "pets": [["Hen"], ["Owl"]], "eggs": [[], ["Snake"]]}
    for event, verb in (("Rockslide", "trash"), ("Tempting Treat", "steal")):
        game = position(f"play {event}", **table)
        assert moves(game) == [f"{verb} B's Owl"]
        assert refusing_rule(game, f"{verb} B's egg 1") == "eggs-safe"
        assert refusing_rule(game, f"{verb} A's Hen") == "rivals-only"
    assert moves(position(**table | {"pets": []})) == ["collect stones"]


@pytest.mark.rule("steal", "plain-mythicals", "memory")
def test_a_stolen_third_mythical_is_an_egg_that_all_know_and_none_can_steal_back():
    game = position(
        "play Tempting Treat",
        "steal B's Kraken",
        hands=[["Tempting Treat"], ["Tempting Treat"], []],
        pets=[["Unicorn", "Dragon"], ["Kraken"]],
    )
    assert game.outcome is None
    assert game.view(2).board.seats[0].eggs == (("Kraken", "mythical"),)
    game.play("play Tempting Treat")
    assert moves(game) == ["steal A's Unicorn", "steal A's Dragon"]


@pytest.mark.rule("hand-attack", "blind-pick")
def test_a_hand_attack_picks_a_back_and_then_at_random():
    table = {"hands": [["Sticky Paws"], ["Snake", "Owl", "Unicorn"], []], "pets": [[], ["Hen"]]}
    assert moves(position("play Sticky Paws", **table)) == ["take B's mythical card", "take B's pet card"]
    assert refusing_rule(position("play Sticky Paws", **table), "aim at B's Hen") == "hand-attack"
    games = [position("play Sticky Paws", "take B's pet card", seed=seed, **table) for seed in range(12)]
    assert {tuple(hand(game, 1)) for game in games} == {("Owl", "Unicorn"), ("Snake", "Unicorn")}
    assert pets(games[0], 1) == ["Hen"]
    assert "A takes 1 card from B's hand." in [event.text for event in games[0].view(2).events]


@pytest.mark.rule("flip", "hatch-early", "return", "rivals-only")
def test_egg_tricks_on_your_own_cards_wake_nobody():
    game = position(
        *("play Lullaby", "flip A's Owl", "play Heat Lamp", "hatch A's egg 1"),
        *("use Sloth", "flip A's Owl", "play Homesick", "return A's egg 1"),
        hands=[["Lullaby", "Heat Lamp", "Homesick"]],
        pets=[["Owl", "Sloth", "Goose", "Penguin"], ["Goose"]],
        stones=[3],
    )
    assert "Owl" in hand(game, 0)
    assert texts(game, "attack") == []


@pytest.mark.rule("stone-attack", "ready-first")
def test_stone_attacks_take_ready_stones_first_and_no_more_than_there_are():
    game = position("play Time Heist", hands=[["Time Heist"]], stones=[0, 1])
    assert (stones(game, 0), stones(game, 1)) == (1, 0)
    game = position("use Monkey", "react with Crab", pets=[["Monkey"], ["Crab"]], stones=[2, 1])
    assert (yard(game, 0).stones, yard(game, 0).fresh_stones) == (1, 1)


@pytest.mark.rule("each-rival")
def test_each_rival_is_attacked_in_turn_and_a_block_saves_only_its_owner():
    game = position(
        "play Meteor Shower",
        hands=[[], ["Meteor Shower"], []],
        pets=[["Hen"], [], ["Owl", "Turtle"]],
        starting_seat=1,
    )
    assert refusing_rule(game, "trash A's Hen") == "each-rival"
    for move in ("trash C's Owl", "block with Turtle", "trash A's Hen"):
        game.play(move)
    assert pets(game, 0) == []
    assert "Owl" in pets(game, 2)


@pytest.mark.rule("defend", "revenge", "revenge-target")
def test_snake_strikes_before_the_turn_goes_on_and_only_at_the_attacker():
    table = {
        "hands": [["Rockslide"]],
        "pets": [["Hen"], ["Owl", "Snake", "Tiger"], ["Goat", "Snake"]],
        "stones": [1],
    }
    game = position(*TRASH_OWL, **table)
    assert (game.decision.seat, moves(game)) == (1, ["react with Snake", "pass"])
    assert refusing_rule(game, "react with Tiger") == "defend"
    game.play("react with Snake")
    assert refusing_rule(game, "trash C's Goat") == "revenge-target"
    game.play("trash A's Hen")
    assert (pets(game, 0), game.decision.seat, game.decision.kind) == ([], 0, "extra-action")
    assert "trash C's Goat" in moves(
        position(*TRASH_OWL, "react with Snake", revenge_target="any_rival", **table)
    )


@pytest.mark.rule("optional")
def test_a_defender_may_let_it_go():
    game = petlab.scenario("petopolis", "snake")
    game.play("pass")
    assert (pets(game, 0), texts(game, "decline")) == (["Cheetah"], ["B chooses not to use Snake."])


@pytest.mark.rule("block", "must-land", "cost")
def test_a_block_stops_the_attack_and_its_revenge_but_the_event_is_spent():
    table = {"hands": [["Rockslide"]], "pets": [["Hen"], ["Owl", "Snake", "Turtle"], []], "starting_seat": 0}
    game = position(*TRASH_OWL, "block with Turtle", **table)
    assert "Owl" in pets(game, 1)
    assert (pets(game, 0), game.view(0).board.trash) == (["Hen"], ("Rockslide",))
    assert texts(game, "nap") == ["B's Turtle naps: it is an egg again."]
    assert moves(position(*TRASH_OWL, "pass", **table)) == ["react with Snake", "pass"]


@pytest.mark.rule("self-defense", "eggs-safe")
def test_a_stolen_tiger_steals_once_more_but_cannot_take_itself_back():
    game = petlab.scenario("petopolis", "stolen-tiger")
    game.play("react with Tiger")
    assert moves(game) == ["steal A's Unicorn", "steal A's Hen"]
    game.play("steal A's Unicorn")
    assert (eggs(game, 0), pets(game, 1)) == (["Tiger"], ["Unicorn"])


@pytest.mark.rule("self-defense", "egg-asleep")
def test_a_flipped_defender_answers_that_flip_and_is_then_off():
    game = position("use Sloth", "flip B's Goose", pets=[["Sloth"], ["Goose"]])
    assert moves(game) == ["react with Goose", "pass"]
    assert texts(played("sleeping-snake"), "react") == []


@pytest.mark.rule("chain", "chains-end")
def test_two_snakes_clear_both_tables_in_four_trashes():
    game = played("snake-duel")
    assert (pets(game, 0), pets(game, 1), len(texts(game, "trash"))) == ([], [], 4)


@pytest.mark.rule("chain", "order")
def test_a_defender_blocks_a_defender_unless_the_order_is_right():
    assert "Dragon" in pets(played("order-matters"), 1)
    game = petlab.scenario("petopolis", "order-matters")
    for move in ("react with Tiger", "steal A's Dragon", "block with Dog"):
        game.play(move)
    assert (pets(game, 0), moves(game)) == (["Dragon"], ["react with Skunk", "pass"])


@pytest.mark.rule("depth-first", "declared")
@pytest.mark.parametrize(("recheck", "left"), [(False, ["react with Rabbit", "pass"]), (True, None)])
def test_replies_come_first_and_a_removed_pet_still_fires_unless_rechecked(recheck, left):
    game = position(
        *(*TRASH_OWL, "react with Snake", "trash A's Snake", "react with Snake", "trash B's Rabbit", "pass"),
        hands=[["Rockslide"]],
        pets=[["Snake", "Hen"], ["Owl", "Snake", "Rabbit"]],
        recheck_triggers=recheck,
    )
    assert (moves(game) if game.decision.kind == "react" else None) == left


@pytest.mark.rule("declared")
def test_a_pet_hatched_by_an_attack_does_not_answer_it():
    game = position("use Hen", "hatch B's egg 1", pets=[["Hen"]], eggs=[[], ["Goose"]])
    assert (game.turn, texts(game, "react")) == (2, [])


@pytest.mark.rule("chains-end")
@pytest.mark.parametrize("pet", ["Rabbit", "Squirrel"])
@pytest.mark.parametrize(("options", "answers_again"), [({}, True), ({"benefits_once": True}, False)])
def test_a_benefit_answers_every_attack(pet, options, answers_again):
    table = {"hands": [["Tidal Wave"], []], "pets": [[], [pet, "Owl", "Hen"]]}
    game = position(
        "play Tidal Wave", "trash B's Owl", f"react with {pet}", "trash B's Hen", **table, **options
    )
    assert (f"react with {pet}" in moves(game)) is answers_again


@pytest.mark.rule("chains-end")
def test_crabs_pass_a_stone_back_once_each_for_each_action():
    game = played("crab-tug-of-war")
    assert (stones(game, 0), stones(game, 1), game.turn) == (1, 0, 2)
    game = position(
        *("use Monkey", "react with Crab", "use Beaver"), pets=[["Monkey", "Beaver"], ["Crab"]], stones=[3, 2]
    )
    assert moves(game) == ["react with Crab", "pass"]


@pytest.mark.rule("chains-end")
@pytest.mark.parametrize(
    "effect", ["trash", "steal", "flip", "hatch", "return", "take card", "take stones", "peek"]
)
def test_even_a_table_of_pets_that_answer_everything_comes_to_rest(effect):
    deck = petlab.load_deck("petopolis")
    for name, does in (("Echo", effect), ("Waker", "hatch"), ("Thief", "steal")):
        deck = deck.adding(name=name, count=8, kind="defense", trigger="any", effect=does)
    army = ["Echo", "Waker", "Thief"] * 2
    game = position(
        *("play Rockslide", "trash B's Echo"),
        deck=deck,
        hands=[["Rockslide", "Owl"], ["Hen"]],
        pets=[army, army],
        eggs=[[], ["Echo"]],
        stones=[0, 2],
    )
    while game.decision.kind in ("react", "aim") and len(game.steps) < 500:
        game.play(game.decision.moves[0])
    assert len(texts(game, "react")) > 3
    assert game.decision.kind in ("action", "extra-action")


@pytest.mark.rule("win", "win-at-once")
def test_a_win_in_mid_chain_drops_the_rest():
    game = played("win-in-mid-chain")
    assert (game.outcome.winners, game.turn) == ((1,), 1)
    assert texts(game, "react") == ["B's Rooster reacts."]
