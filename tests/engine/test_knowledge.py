"""Who knows which card, and what a redeal may therefore change."""

import hashlib
import json
import pickle
from collections import Counter

import pytest

import petlab
from petlab.engine.chance import copy_key, stable_hash


def peeked(*moves, hand, seed=0):
    """A has looked at B's hand."""
    hands = [["Spyglass"], hand, []]
    return petlab.scenario(
        "petopolis", hands=hands, moves=["play Spyglass", *moves], seed=seed, top=["Gust"] * 2
    )


def known(game, seat, zone):
    return [face.name for face in getattr(game.view(seat).board.seats[1], zone) if face.name]


def test_a_view_holds_no_hidden_card_and_no_seed():
    game = petlab.scenario(
        "petopolis", hands=[[], ["Kraken"]], eggs=[[], ["Snake"]], top=["Goose"], seed=987654321
    )
    for seat in (0, None):
        text = json.dumps(game.view(seat).to_dict())
        assert not any(secret in text for secret in ("Kraken", "Snake", "Goose", "987654321"))
    assert "Kraken" in json.dumps(game.view(1).to_dict())


def test_a_view_stays_as_it_was_when_the_game_goes_on():
    game = petlab.new_game("petopolis", seed=1)
    view, expected = game.view(0), game.view(0).to_dict()
    petlab.play_out(game)
    assert view.to_dict() == expected
    assert view.sample(1).glance(0).board == view.board


def test_a_pickled_view_takes_no_secret_along():
    parcel = pickle.dumps(petlab.new_game("petopolis", seed=987654321).view(0))
    assert (987654321).to_bytes(4, "little") not in parcel
    with pytest.raises(petlab.PetlabError, match=r"game\.view"):
        pickle.loads(parcel).sample(1)


def test_cards_once_seen_stay_known_and_no_redeal_moves_them():
    game = peeked(hand=["Snake", "Unicorn"])
    assert (known(game, 0, "hand"), known(game, 2, "hand")) == (["Snake", "Unicorn"], [])
    assert {tuple(known(game.redeal(0, seed), 1, "hand")) for seed in range(5)} == {("Snake", "Unicorn")}
    assert len({tuple(known(game.redeal(2, seed), 1, "hand")) for seed in range(5)}) > 1


def test_a_known_card_is_followed_only_when_nothing_else_has_its_back():
    assert known(peeked("lay Unicorn", hand=["Snake", "Unicorn"]), 0, "eggs") == ["Unicorn"]
    snake, owl = (peeked(f"lay {name}", hand=["Snake", "Owl"]) for name in ("Snake", "Owl"))
    assert known(snake, 0, "eggs") == known(snake, 0, "hand") == []
    assert snake.view(0).board == owl.view(0).board


@pytest.mark.parametrize("seed", range(4))
def test_playing_one_of_two_twins_does_not_show_that_the_other_is_there(seed):
    game = petlab.scenario(
        "petopolis",
        hands=[["Spyglass"], ["Lucky Find"]],
        top=["Owl", "Owl", "Hen", "Hen", "Goat", "Lucky Find"],
        moves=["play Spyglass", "collect stones", "collect stones", "play Lucky Find"],
        seed=seed,
    )
    assert "Lucky Find" in known(game, 1, "hand")
    assert known(game, 0, "hand") == []


def test_a_redeal_keeps_backs_and_deals_the_rest_evenly():
    game = petlab.scenario("petopolis", hands=[[], ["Unicorn", "Snake"]], top=["Gust"])
    boards = [game.redeal(0, seed).view("all").board for seed in range(300)]
    assert {(board.deck_top, *(face.back for face in board.seats[1].hand)) for board in boards} == {
        ("event", "pet", "mythical")
    }
    mythicals = Counter(board.seats[1].hand[1].name for board in boards)
    assert len(mythicals) == 6 and min(mythicals.values()) > 25  # 50 each are expected


def test_a_redeal_is_a_step_that_saves_and_undoes(tmp_path):
    game = petlab.new_game("petopolis", seed=4, turn_cap=6)
    other = petlab.play_out(game.redeal(0, 9))
    other.save(tmp_path / "game.json")
    assert petlab.load(tmp_path / "game.json").events == other.events
    assert other.at(0).view("all").board == game.view("all").board


def test_a_sample_has_no_past_to_read_the_real_cards_from():
    game = petlab.play_out(petlab.new_game("petopolis", seed=4), [None, "random", "random"])
    sample = game.glance(0).sample(1)
    assert sample.state.log is None and sample.state.seed != game.seed
    assert not any(hasattr(sample, name) for name in ("start", "steps", "undo", "events", "_checkpoint"))


def test_chance_is_pinned():
    """Every stored game rests on these; the digest is BLAKE2b-128 of the parts joined by 0x1f."""
    assert stable_hash(7, "deck", 0) == int(
        hashlib.blake2b(b"7\x1fdeck\x1f0", digest_size=16).hexdigest(), 16
    )
    assert copy_key("Snake", 0) == stable_hash("Snake", 0) % 2**64


def test_one_more_card_leaves_the_rest_of_the_shuffle_as_it_was():
    def order(deck):
        game = petlab.scenario("petopolis", players=3, seed=5, deck=deck)
        return [game.state.cards[card].name for card in game.state.deck]

    stock = petlab.load_deck("petopolis")
    longer = order(stock.adding(name="Extra", kind="event", effect="draw"))
    longer.remove("Extra")
    assert longer == order(stock)
