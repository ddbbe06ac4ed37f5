"""Opens a saved game by playing its record again."""

from collections.abc import Callable
from os import PathLike

from petlab.engine.cards import Deck
from petlab.engine.definition import GameDefinition
from petlab.engine.errors import DamagedFile, IllegalMove, SaveError, SetupError
from petlab.engine.events import Event
from petlab.engine.game import Game
from petlab.engine.options import former_values, validated
from petlab.engine.playout import Redeal
from petlab.engine.record import Record, ReplayDivergence, StoredEvent, StoredStep, read_record
from petlab.engine.variant import Variant


def recorded_variant(record: Record, definition: GameDefinition) -> Variant:
    """The cards and options that a record was played with."""
    deck = Deck.from_rows(definition.name, definition.sheets, record.cards)
    return Variant(definition, record.players, former_values(definition.options) | record.options, deck)


def from_record(record: Record, definition: GameDefinition) -> Game:
    """Replay a record for as long as it agrees with its transcript."""
    try:
        variant = recorded_variant(record, definition)
        position = (
            None if record.position is None else validated(definition.position, record.position, "field")
        )
        game = Game(variant, record.seed, position, record.names)
    except SetupError as error:
        if lack := _lacking_word(record, definition):
            raise SaveError(
                f"The saved game needs {lack}, which {definition.title} does not have here. A save holds no "
                "code: add the word again, and open it with petlab.load(path, YOUR_GAME)."
            ) from None
        raise DamagedFile("The saved game is damaged.", str(error)) from None

    checked = 0
    for made in range(len(record.moves) + 1):
        log = game.state.log or []
        for event in log[checked:]:
            stored = record.transcript[event.id] if event.id < len(record.transcript) else None
            if stored is None or not _is_same(stored, event):
                was = f"It said {stored.text!r}" if stored else "The transcript ended there"
                is_reworded = stored is None or stored.text != event.text
                now = repr(event.text) if is_reworded else "the same words, of another seat or kind of event"
                return _diverged(game.at(max(made - 1, 0)), record, event.id, f"{was}; now: {now}.")
        checked = len(log)
        if made < len(record.moves):
            try:
                replay_step(game, record.moves[made])
            except IllegalMove as error:
                return _diverged(game, record, checked, f"Its next move is refused: {error}")
    if checked < len(record.transcript):
        return _diverged(
            game, record, checked, f"It said {record.transcript[checked].text!r}; now nothing follows."
        )
    return game


def _is_same(stored: StoredEvent, event: Event) -> bool:
    """An event that has been reworded keeps its earlier text in the field `formerly`."""
    if stored.text != event.text and "formerly" in event.fields:
        event = event._replace(template=event.fields["formerly"])
    return (stored.kind, stored.seat, stored.text) == (event.kind, event.seat, event.text)


def _lacking_word(record: Record, definition: GameDefinition) -> str | None:
    house_rules = record.options.get("house_rules")
    sentences = [row.get("ability") for rows in record.cards.values() for row in rows]
    sentences += house_rules if isinstance(house_rules, list) else []
    lack: str | None = definition.words and definition.words.lacking(sentences)
    return lack


def replay_step(game: Game, step: StoredStep) -> None:
    seat = step.seat
    if (isinstance(seat, int) and not 0 <= seat < game.players) or abs(step.redeal or 0) >> 256:
        raise SaveError("The saved game is damaged: a move has an impossible seat or seed.")
    if step.redeal is not None:
        game._redeal(Redeal(seat, step.redeal))
    elif isinstance(seat, int):
        game.play(step.move, seat=seat, note=step.note)
    else:
        raise SaveError("The saved game is damaged: a move has no seat.")


def load_game(source: str | PathLike[str] | bytes | Record, find: Callable[[str], GameDefinition]) -> Game:
    record = source if isinstance(source, Record) else read_record(source)
    return from_record(record, definition_of(record, find))


def definition_of(record: Record, find: Callable[[str], GameDefinition]) -> GameDefinition:
    try:
        return find(record.game)
    except SetupError as error:
        raise SaveError(f"The saved game cannot be opened. {error}") from None


def _diverged(game: Game, record: Record, event: int, why: str) -> Game:
    game.divergence = ReplayDivergence(record, len(game.steps), event, why)
    return game
