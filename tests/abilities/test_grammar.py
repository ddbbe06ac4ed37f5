"""Sentences: what does not matter, how faults are told, what can come next, and random ones."""

from contextlib import suppress
from random import Random

import pytest

import petlab
from petlab.abilities import Choose, Do, If, SentenceError
from petlab.abilities.shape import MAX_LENGTH, MAX_NESTING
from petlab.abilities.triggers import MAX_CHAIN
from petlab.games import find_game, game_names
from petlab.testing.suite import check_playthrough
from tests.abilities.random_decks import GAMES_WITH_WORDS, random_deck, random_house_rules

WORDS = find_game("petopolis").words


@pytest.mark.parametrize(
    "typed",
    [
        "TRASH A RIVAL’S PET, THEN DRAW TWO CARDS",
        "trash the rivals' pets then draws 2 card.",
        "\ufeff Trash\xa0rival's pet.\nDraw 2 cards",
        "Trash one of a rival's pets and you draw 2 cards!",
    ],
)
def test_case_articles_number_and_the_last_stop_do_not_matter(typed):
    assert WORDS.parse(typed) == WORDS.parse("Trash a rival's pet, then draw 2 cards.")
    assert WORDS.parse(typed) != WORDS.parse("Trash a rival's pet, then draw 3 cards.")


def outline(steps):
    def one(step):
        if isinstance(step, Do):
            return step.effect.values["n"]
        branches = step.options if isinstance(step, Choose) else (step.then, step.otherwise)
        return ("if" if isinstance(step, If) else "choose", *map(outline, branches))

    return list(map(one, steps))


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("If you do, 1, then 2. 3.", [("if", [1, 2], []), 3]),
        ("If you do, 1. 2. Otherwise, 3. 4.", [("if", [1, 2], [3]), 4]),
        ("If you do, if you do, 1. Otherwise, 2.", [("if", [("if", [1], [2])], [])]),
        ("If you do, 1. If you do, 2. Otherwise, 3.", [("if", [1], []), ("if", [2], [3])]),
        ("Choose one: 1. 2; or 3; or 4, then 5. 6.", [("choose", [1, 2], [3], [4, 5]), 6]),
    ],
)
def test_a_condition_or_a_choice_reaches_to_the_full_stop(sentence, expected):
    typed = "".join(f"draw {letter} cards" if letter.isdigit() else letter for letter in sentence)
    assert outline(WORDS.parse(typed).steps) == expected


def test_a_fault_marks_the_word_and_lists_what_could_stand_there():
    with pytest.raises(SentenceError, match="Perhaps you meant “stones”: Gain 2 ▶stomes◀, then") as fault:
        WORDS.parse("Gain 2 stomes, then draw a card.")
    assert (fault.value.start, fault.value.end, fault.value.expected) == (7, 13, ("stones",))


@pytest.mark.parametrize(
    ("sentence", "complaint"),
    [
        ("Draw a card. " * 100_000, f"{MAX_LENGTH} characters"),
        ("If you do, " * (MAX_NESTING + 1) + "draw a card.", f"nest {MAX_NESTING} deep"),
        ("Choose one: draw a card; or choose one: gain a stone; or draw a card.", "no choice in a choice"),
        ("Draw 100 cards.", "from 1 to 99"),
        ("When any egg hatches,", "stops too soon"),
        ("__import__('os').getcwd()", "cannot stand there"),
    ],
    ids=range(6),
)
def test_limits_are_stated(sentence, complaint):
    with pytest.raises(SentenceError, match=complaint):
        WORDS.parse(sentence)


def test_the_printed_rule_states_the_real_limit_of_a_chain():
    assert f" {MAX_CHAIN} triggers" in find_game("petopolis").rulebook["ability-chain"].text


@pytest.mark.parametrize("name", game_names())
def test_every_game_checks_its_house_rules(name):
    assert petlab.new_game(name, house_rules=[]).options.house_rules == ()
    with pytest.raises(petlab.SetupError, match=r"(?i)house rule"):
        petlab.new_game(name, house_rules=["Juggle."])
    with pytest.raises(petlab.SetupError, match="12 house rules at most"):
        petlab.new_game(name, house_rules=["Juggle."] * 13)


def offered(typed, place):
    return [offer.text for offer in WORDS.next(typed, place).offers]


def test_only_what_can_come_next_is_offered():
    assert offered("Gain 2 ", "event") == ["stones"]
    assert offered("Draw a card, then tra", "event") == ["trash", "trash all"]
    assert "trash this pet" in offered("tra", "skill")
    assert not any(words.startswith("when") for words in offered("", "event"))
    assert "block it" in offered("When a rival attacks you, ", "defense")
    assert "block it" not in offered("When any egg hatches, ", "defense")
    assert WORDS.next("Draw a card", "event").is_whole and not WORDS.next("Draw a card,", "event").is_whole


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES_WITH_WORDS)
def test_following_the_menus_always_ends_in_a_sentence_that_plays(name):
    words, rng = find_game(name).words, Random(1)
    for place in [*words.places] * 3:
        typed = ""
        while not (following := words.next(typed, place)).is_whole:
            assert following.offers, typed
            short = [offer for offer in following.offers if not offer.text.startswith(("if", "choose"))]
            typed = following.taking(rng.choice(short))
        assert words.parse(typed, place)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES_WITH_WORDS)
def test_random_sentences_print_back_as_they_parse(name):
    words, rng = find_game(name).words, Random(2)
    for place in [*words.places] * 30:
        ability = words.invent(rng, place)
        parsed = words.parse(str(ability), place)
        assert (parsed, str(parsed)) == (ability, str(ability))


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES_WITH_WORDS)
@pytest.mark.parametrize("seed", range(4))
def test_decks_of_random_sentences_keep_every_promise(name, seed):
    definition, rng = find_game(name), Random(seed)
    deck, rules = random_deck(definition, rng), random_house_rules(definition, rng)
    players = min(definition.players[-1 if seed == 0 else 0], 7)  # one deck of MewMew Woof seats seven
    cap = 4 if definition.is_in_rounds and seed % 2 else 25
    game = petlab.new_game(name, players, seed, deck=deck, house_rules=rules, turn_cap=cap)
    check_playthrough(game, rng, f"with the house rules {rules}", looks=5)
    assert petlab.play_out(game.at(0), "heuristic").outcome


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES_WITH_WORDS)
def test_damaged_sentences_raise_only_sentence_errors(name):
    words, rng = find_game(name).words, Random(3)
    noise = [
        "",
        ",",
        ".",
        ":",
        ";",
        '"',
        "“x”",
        "'",
        "{n}",
        "\0",
        "\ud800",
        "²",
        "٣",
        "9" * 50,
        "🐍",
        "-1",
        "if",
        "or",
    ]
    read = 0
    for place in [*words.places] * 20:
        pieces = str(words.invent(rng, place)).split()
        for _ in range(rng.choice((1, 1, 3))):
            pieces[rng.randrange(len(pieces))] = rng.choice([*noise, *pieces])
        sentence = " ".join(pieces)
        with suppress(SentenceError):
            words.next(sentence[: rng.randrange(len(sentence) + 1)], place)
        try:
            ability = words.parse(sentence)
        except SentenceError as error:
            assert str(error).encode() and 0 <= error.start <= error.end <= len(sentence)
        else:
            read += 1
            assert words.parse(str(ability)) == ability
    assert read


@pytest.mark.parametrize("name", GAMES_WITH_WORDS)
def test_every_place_has_examples_that_print_as_they_are_written(name):
    words = find_game(name).words
    assert words.examples.keys() == words.places.keys()
    for place, sentences in words.examples.items():
        assert [str(words.parse(sentence, place)) for sentence in sentences] == list(sentences)
