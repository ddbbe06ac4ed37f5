"""Words and hooks that are added in Python, and a game of one's own."""

import cloudpickle
import pytest

import petlab
from petlab.abilities import PREVENT, AbilityCard, Use, Vocabulary, done_by, extend, settle
from petlab.engine import PASS, GameDefinition, Move, Rule, State, Zone
from petlab.engine.record import to_json
from petlab.games import find_game
from petlab.games.petopolis import GAME
from petlab.testing import check_game
from tests.games.petopolis.table import eggs, stones, texts


def with_jugglers():
    words = GAME.words.copy()

    @words.effect("juggle {n:a} stone(s)", worth=4)
    def juggle(use, n):
        use.state.fresh_stones[use.seat] += n
        use.say("juggle", "{seat} juggles {count:#stone}.", count=n)

    @words.condition("the deck is thick")
    def is_thick(reader):
        return reader.board.deck > 10

    words.trigger("when {who} juggles", on="juggle")(done_by)
    return extend(GAME, words)


JUGGLERS = with_jugglers()
JUGGLING = [
    "At the start of your turn, if the deck is thick, juggle 2 stones.",
    "When a rival juggles, draw a card.",
]


def test_new_words_mix_with_the_games_own_and_leave_the_game_alone():
    game = petlab.new_game(JUGGLERS, 2, 1, house_rules=JUGGLING)
    assert (stones(game, 0), len(game.state.hands[1])) == (2, 6)
    assert (
        JUGGLERS.stock.adding(name="Seal", kind="skill", ability="juggle stone")["Seal"].describe()
        == "Juggle a stone."
    )
    with pytest.raises(petlab.SetupError, match="“deck” cannot stand there"):
        petlab.new_game("petopolis", house_rules=JUGGLING)


def test_a_save_that_needs_a_missing_word_says_which():
    deck = JUGGLERS.stock.adding(name="Seal", kind="skill", ability="Draw a card, then juggle a stone.")
    saved = to_json(petlab.new_game(JUGGLERS, 2, 1, deck=deck)).encode()
    with pytest.raises(petlab.SaveError, match="needs the word “juggle”"):
        petlab.load(saved)
    assert petlab.load(saved, JUGGLERS).variant.deck.digest == deck.digest


def test_an_extended_game_can_be_sent_to_a_worker():
    deck = JUGGLERS.stock.adding(name="Seal", kind="event", count=30, ability="Juggle a stone.")
    game = petlab.new_game(JUGGLERS, 2, 1, deck=deck, house_rules=JUGGLING, turn_cap=10)
    there = cloudpickle.loads(cloudpickle.dumps(game))
    here, there = (
        [event.text for event in petlab.play_out(one, "heuristic").events] for one in (game, there)
    )
    assert here == there and "A juggles 1 stone." in here


def with_a_toll():
    words = GAME.words.copy()

    @words.before("lay")
    def toll(state, event):
        moves = [Move("pay"), PASS] if state.stones[event.seat] else [PASS]
        move = yield state.ask("toll", event.seat, "Pay a stone to lay it?", moves, rule="house-rule")
        if move.verb == "pass":
            return PREVENT
        state.stones[event.seat] -= 1
        return None

    return extend(GAME, words)


def test_a_hook_before_an_event_asks_and_may_prevent_it():
    for answer, laid in (("pay", ["Owl"]), ("pass", [])):
        game = petlab.scenario(with_a_toll(), hands=[["Owl"], []], stones=[2, 0], moves=["lay Owl", answer])
        assert eggs(game, 0) == laid


def test_compare_takes_two_definitions():
    result = petlab.compare(GAME, with_a_toll(), games=15, measures=["turns"], turn_cap=150)
    assert result.differences.verdict["turns"] == "higher"


@pytest.mark.slow
def test_every_event_of_petopolis_that_changes_the_table_has_notice():
    words, noticed = GAME.words.copy(), []
    for kind in words.announced:
        words.before(kind)(lambda state, event: noticed.append(event.kind))
    games = [petlab.play_out(petlab.new_game(extend(GAME, words), 5, seed)) for seed in range(4)]
    happened = [event.kind for game in games for event in game.events]
    assert set(happened) - set(noticed) == {"decline", "silent"}
    plain = petlab.play_out(petlab.new_game(GAME, 5, 0))
    assert [event.text for event in games[0].events] == [event.text for event in plain.events]
    with pytest.raises(petlab.SetupError, match="Did you mean 'hatch'"):
        words.before("hatched")


def test_a_hook_that_sets_itself_off_is_stopped_aloud():
    words = GAME.words.copy()

    @words.after("collect")
    def again(state, event):
        state.emit("collect", event.seat, "{seat} collects nothing.", rule="house-rule", cause=event.id)

    game = petlab.scenario(extend(GAME, words), players=2, moves=["collect stones"])
    assert len(texts(game, "collect")) == 2 and "set going itself" in texts(game, "silent")[0]


def test_a_hook_after_an_event_works_in_a_game_that_never_settles():
    mewmew, turns = find_game("mewmew"), []
    words = (mewmew.words or Vocabulary()).copy()
    words.after("turn")(lambda state, event: turns.append(event.seat))
    petlab.play_out(petlab.new_game(extend(mewmew, words), 3, 1, turn_cap=3))
    assert len(turns) == 3


# A game of one's own: each turn you turn a card up and play it. Ten coins win.

WORDS = Vocabulary()
WORDS.trigger("when {who} turns a card up", on="flip")(done_by)


@WORDS.effect("gain {n:a} coin(s)", worth=1)
def gain(use, n):
    use.state.coins[use.seat] += n
    use.say("coins", "{seat} gains {count:#coin}.", count=n)


@WORDS.tally("coin(s)")
def coins(view, seat):
    return view.board.public["coins"][seat]


class CoinCard(AbilityCard):
    words = WORDS


class Coins(State):
    def set_up(self):
        self.pile, self.shown = Zone.pile("pile", range(len(self.cards))), Zone.face_up("shown")
        self.coins = [0] * self.players


def take_turn(state):
    seat = (state.options.starting_seat + state.turn) % state.players
    turn = state.begin_turn(seat, rule="turn")
    yield state.ask("flip", seat, "Turn a card up.", [Move("flip")], rule="turn")
    card = state.draw(state.pile, state.shown)
    flip = state.emit("flip", seat, "{seat} turns up {card}.", rule="turn", cause=turn, card=card)
    yield from settle(state)
    yield from Use(state, seat, state.variant.abilities.by_card[card], cause=flip).carry_out()
    if state.coins[seat] >= 10 or not state.pile:
        state.end([seat], "coins", text="{seat} wins.", rule="turn", cause=flip)


COINS = GameDefinition(
    name="coins",
    players=range(2, 4),
    rules=[Rule("turn", "Turn a card up.", "invented")],
    cards=[
        CoinCard(name="Purse", count=9, ability="Choose one: gain a coin; or gain a coin for each rival."),
        CoinCard(name="Alms", count=9, ability="If you have the fewest coins, gain 3 coins."),
    ],
    state=Coins,
    deal=lambda state: state.shuffle(state.pile),
    play=take_turn,
    public=["coins"],
    words=WORDS,
)


@pytest.mark.slow
def test_a_game_of_ones_own_has_sentences_and_house_rules(monkeypatch):
    monkeypatch.setattr("petlab.games._own_games", {})
    rules = ["When a rival turns a card up, gain a coin."]
    game = petlab.new_game(COINS, 3, 1, house_rules=rules)
    game.play("flip")
    assert game.state.coins[1:] == [1, 1]
    assert check_game(COINS, games=2, house_rules=rules).games == 2
