"""Each promise that a game must keep, as a check whose failure says how to mend it."""

import json
from collections import Counter
from random import Random
from typing import Any

from petlab.bots.choosing import find_bot
from petlab.bots.seating import play_out
from petlab.display.scene import Scene
from petlab.engine import Card, Move, State, Zone
from petlab.engine.components import Component
from petlab.engine.errors import IllegalMove, PetlabError, unknown
from petlab.engine.events import Event
from petlab.engine.game import Game
from petlab.engine.record import read_record, to_json
from petlab.engine.replay import from_record
from petlab.engine.timeline import Timeline
from petlab.engine.views import ALL, Eye, Seat, mask_of, plain
from petlab.games.own import own_line

GAMES_TO_ACQUIT = 60
PLAIN_DATA = (
    "Keep all that changes on the state, as plain data with each zone in one place, and use state.shuffle "
    "and state.roll for chance, never the random module."
)


class ConformanceError(PetlabError):
    """A game breaks one of the engine's promises."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise ConformanceError(complaint)


def crash_words(error: Exception) -> str:
    return f"The game raised {type(error).__name__}{own_line(error)}: {error}"


def fingerprint(game: Game) -> tuple[object, ...]:
    """All there is to a game's position, for telling whether two are the same."""
    state = game.state
    knowledge = dict(state.glimpses), dict(state.known_not)
    counters = (state.turn, state.active, plain(state.outcome), state.seed, dict(state.draws), knowledge)
    return _frozen(vars(state)), counters, game.events, [repr(decision) for decision in game.decisions]


def _frozen(value: Any) -> Any:
    if isinstance(value, Zone):
        return value.viewers, tuple(value)
    if isinstance(value, Component):
        return value.to_dict()
    if isinstance(value, list):
        return [_frozen(item) for item in value]
    if isinstance(value, dict):
        return {key: _frozen(item) for key, item in value.items()}
    if isinstance(value, set):
        return set(value)
    if isinstance(value, tuple | Card):
        return value
    slots = {name: getattr(value, name) for name in getattr(type(value), "__slots__", ())}
    return _frozen(getattr(value, "__dict__", slots)) if slots or hasattr(value, "__dict__") else value


def check_cards(state: State[Any, Any]) -> None:
    found = Counter(card for zone in state.zones() for card in zone)
    if len(found) != len(state.cards) or found.total() != len(found):
        card = next(card for card in (*range(len(state.cards)), *found) if found[card] != 1)
        raise ConformanceError(
            f"A copy of {state.cards[card].name} is in {found[card]} zones, not in one. Start every card "
            "in a zone of the state, and move cards only with state.move or state.draw."
        )


def check_public(game: Game) -> None:
    for name in game.definition.public:
        is_there = name in dir(game.state)  # hasattr would hide an AttributeError inside a property
        require(is_there, f"In `public`: {unknown('attribute', name, vars(game.state))}")


def check_components(state: State[Any, Any]) -> None:
    spots = Counter(component.spot() for component in state.components())
    for component in state.components():
        require(
            spots[component.spot()] == 1,
            f"Two components are named {component.name!r}, or one is in two places. Give each its own name "
            "or owner, and make each anew: [Dice(...)] * 2 is one set of dice, twice.",
        )


def check_menu(game: Game) -> None:
    for decision in game.decisions:
        for move in decision.moves:
            require(isinstance(move, Move), f"The menu holds {move!r}. Offer Move({move!r}) instead.")
        texts = Counter(map(str, (*decision.moves, *game.side_moves)))
        text, count = texts.most_common(1)[0]
        require(
            count == 1,
            f"{count} moves read {text!r}. List each once, and give different moves different words.",
        )
        _check_rule(game, decision.rule, f"The decision {decision.prompt!r}")


def _check_rule(game: Game, rule: str, citer: str) -> None:
    require(rule in game.definition.rulebook, f"{citer} cites the rule {rule!r}. Add a Rule with that id.")


def check_refusals(game: Game, seen: list[Move], rng: Random) -> None:
    """Whatever is not on offer is refused, and changes nothing."""
    assert game.decision is not None
    offered = {str(move).casefold() for move in (*game.decision.moves, *game.side_moves)}
    refusals = game.view(game.decision.seat).refusals
    for refusal in refusals:
        _check_rule(game, refusal.rule, f"The refusal of {refusal.move!r}")
        require(str(refusal.move).casefold() not in offered, f"{refusal.move!r} is both offered and refused.")
    before = fingerprint(game)
    for move in [
        *(refusal.move for refusal in refusals[:4]),
        *rng.sample(seen, min(3, len(seen))),
        Move("?"),
    ]:
        if str(move).casefold() not in offered:
            try:
                game.play(move if rng.random() < 0.5 else str(move))
            except IllegalMove:
                continue
            raise ConformanceError(f"{move!r} was accepted, though it was not on offer.")
    require(
        fingerprint(game) == before, "A refused move changed the game. Listing refusals must change nothing."
    )


def check_copy_and_undo(game: Game, rng: Random) -> None:
    """Listed moves are accepted; a copy is exact and apart; undo is exact."""
    assert game.decision is not None
    before, moves = fingerprint(game), [*game.decision.moves, *game.side_moves]
    for move in rng.sample(moves, min(3, len(moves))):
        twin = game.copy()
        require(fingerprint(twin) == before, f"A copy differs from its game. {PLAIN_DATA}")
        twin.play(str(move))
        check_cards(twin.state)
        require(fingerprint(game) == before, f"Playing {move!r} on a copy changed the original. {PLAIN_DATA}")
        twin.undo()
        require(fingerprint(twin) == before, f"Undoing {move!r} does not restore the game. {PLAIN_DATA}")


def check_secrets(game: Game, seat: Seat, rng: Random) -> None:
    """Altering what a seat cannot see changes neither its view nor its samples, and leaves a sound game."""
    seed = rng.getrandbits(32)
    mine, other = game.view(seat).to_dict(), game.redeal(seat, seed)
    json.dumps(mine)
    theirs = other.view(seat).to_dict()
    leaks = [part for part in mine if mine[part] != theirs[part]]
    require(
        not leaks,
        f"Seat {seat}'s view gives away hidden cards in {leaks}. Show cards only through the eye, and keep "
        "hidden cards in zones, not in other attributes.",
    )
    samples = [plain(world.sample(seat, seed + 1).glance(ALL).board) for world in (game, other)]
    require(
        samples[0] == samples[1],
        f"Seat {seat}'s samples depend on the real hidden cards. Keep every secret in a zone.",
    )
    is_redealt = [*other.state.zones()] != [*game.state.zones()]
    turn = game.turn
    try:
        for _ in range(6):
            check_cards(other.state)
            if other.decision:
                turn = other.turn
                other.play(rng.choice(other.decision.moves))
    except (LookupError, ValueError, StopIteration) as error:
        # A later turn starts from the state alone, so only this one can have been misled by the redeal.
        if not is_redealt or turn != game.turn or _fails_as_dealt(game, error):
            raise
        raise ConformanceError(
            f"{crash_words(error)}\nIt did so after the cards hidden from seat {seat} were redealt. If a "
            "menu depends on hidden cards, give state.ask a function that lists it; and hold no hidden card "
            "in a variable across a yield."
        ) from error


def _fails_as_dealt(game: Game, error: Exception) -> bool:
    """Whether the same line fails in games that nobody redeals, which makes it an ordinary fault."""
    for seed in range(GAMES_TO_ACQUIT):
        try:
            play_out(game.copy() if seed % 2 else Game(game.variant, seed), seed=seed)
        except Exception as other:
            if type(other) is type(error) and own_line(other) == own_line(error):
                return True
    return False


def check_bot(game: Game, rng: Random) -> None:
    assert game.decision is not None
    if game.definition.heuristic:
        bot, seat, seed = find_bot("heuristic", game.definition), game.decision.seat, rng.getrandbits(32)
        choice, again = (bot(world.glance(seat), Random(seed)) for world in (game, game.redeal(seat, seed)))
        game.copy().play(choice)
        require(choice == again, "The heuristic bot's choice changed when only hidden cards did.")


def check_drawing(game: Game, seat: Seat) -> None:
    require(Scene(game.view(seat), live=True).html.strip(), "The board's template draws nothing.")


def check_events(game: Game) -> None:
    """Every event has its cause and its rule, and names no card to a seat that does not know it."""
    frames = Timeline(game).frames
    for earlier, frame in zip([frames[0], *frames], frames, strict=False):
        if (event := frame.event) is None:
            continue
        subject = f"The event {event.text!r}"
        _check_rule(game, event.rule, subject)
        for cause in (event.cause, *event.fields.get("also", ())):
            require(
                cause is None or 0 <= cause < event.id, f"{subject} has a cause that is not an earlier event."
            )
        changing = [name for name, value in event.fields.items() if isinstance(value, list | dict | set)]
        require(not changing, f"{subject} holds {changing}, which could change later. Pass a tuple.")
        for seat in range(game.players):
            for card in _cards_told(event, seat):
                require(
                    _knows(frame.state, seat, card) or _knows(earlier.state, seat, card),
                    f"{subject} names {game.state.cards[card].name} to seat {seat}, which has not seen it. "
                    "Give emit `seen_by` and a `cover`, or move the card with shown=True.",
                )


def _cards_told(event: Event, seat: int) -> list[int]:
    template = event.template if event.seen_by & mask_of(seat) else event.cover or ""
    return event.wording.card_numbers(template, event.fields)


def _knows(state: State[Any, Any], seat: int, card: int) -> bool:
    eye = Eye(state, seat)
    return any(card in zone and eye.face(card, zone).name for zone in state.zones())


def check_saving(game: Game) -> None:
    loaded = from_record(read_record(to_json(game).encode("utf-8")), game.definition)
    same = not loaded.divergence and fingerprint(loaded) == fingerprint(game)
    require(same, f"A saved game replays differently. {loaded.divergence or ''} {PLAIN_DATA}")
