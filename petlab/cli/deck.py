"""`petlab deck`: write a game's cards to a spreadsheet, check your version, and print it."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from petlab.abilities import in_sentences
from petlab.engine import Deck, DeckError, GameDefinition
from petlab.engine.words import counted, listed
from petlab.games import game_names, open_game

if TYPE_CHECKING:
    from petlab.analysis.deck_check import DeckCheck
    from petlab.sheets import Reading

GameName = Annotated[
    str, Argument(metavar="GAME", help="A game's name, or the .py or notebook that defines one.")
]
Force = Annotated[bool, Option("--force", help="Replace files that exist.")]
Tabs = Annotated[list[str] | None, Option("--tab", metavar="NAME", help="Read only this tab; repeatable.")]


def register(app: typer.Typer) -> None:
    deck = typer.Typer(help="Export, check and print card sheets.", rich_markup_mode=None)
    deck.callback(invoke_without_command=True)(_deck)
    deck.command()(export)
    deck.command()(check)
    deck.command("print")(print_cards)
    app.add_typer(deck, name="deck")


def _deck(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


def export(
    game: GameName,
    file: Annotated[Path, Argument(metavar="FILE", help="An .xlsx, a .csv, a .zip, or a folder.")],
    force: Force = False,
    sentences: Annotated[bool, Option("--sentences", help="Write what cards do as sentences.")] = False,
) -> None:
    """Write a game's cards to a sheet that you can edit."""
    from petlab.sheets import write_deck

    definition = open_game(game)
    if not definition.stock.by_name:
        raise DeckError(f"{definition.title} has no cards.")
    deck = in_sentences(definition.stock) if sentences else definition.stock
    if sentences and deck == definition.stock:
        _say(f"No stock card of {definition.title} can be written as a sentence, so they are as usual.")
    for path in write_deck(definition, deck, file, overwrite=force):
        _say(f"Wrote {path}")
    _say(f"Edit it, then run: petlab deck check {_quoted(game)} {_quoted(file)}")


def check(
    game: GameName,
    file: Annotated[Path, Argument(metavar="FILE", help="Your card sheet.")],
    games: Annotated[int | None, Option(min=1, max=100_000, help="How many games the bots play.")] = None,
    seed: Annotated[int, Option(min=0, max=2**63, help="The first game's seed.")] = 1,
    players: Annotated[int | None, Option(help="Play only with this many players.")] = None,
    tabs: Tabs = None,
) -> None:
    """Validate a sheet, compare it with the stock deck, and let bots try it."""
    from petlab.analysis.deck_check import check_deck

    definition = open_game(game)
    reading = _read(definition, file, tabs)
    deck = reading.deck
    _say(f"{file}: {_size(deck)} (deck {deck.digest}). The stock deck has {_size(definition.stock)}.")
    _section("Changes from the stock deck", _differences(definition.stock, deck), "none")
    _remark_on(reading)
    report = check_deck(definition, deck, games, seed, players)
    _section("Set-up", _set_up(report, deck, definition.stock))
    if report.games:
        _section(f"Bots played {counted(report.games, 'game')}", _play(report))
    if report.findings and not tabs:  # `deck=` cannot choose tabs
        trial = report.findings[0].trial
        options = "".join(f", {name}={value!r}" for name, value in trial.options.items())
        named = repr(game) if game in game_names() else f"petlab.games.open_game({game!r})"
        start = f"{named}, {trial.variant.players}, seed={trial.seed}, deck={str(file)!r}{options}"
        _say(f"\nTo play one again: petlab.play_out(petlab.new_game({start}), {trial.bots!r})")
    if not report.is_playable:
        raise DeckError(f"This deck is not playable. {report.obstacle}")
    _say("\nThis deck is playable.")


def print_cards(
    game: GameName,
    sheet: Annotated[
        Path | None, Argument(metavar="[SHEET]", help="Your cards; else the stock ones.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="The page to write; else GAME-cards.html.")
    ] = None,
    paper: Annotated[str, Option(metavar="A4|Letter", help="The size of the paper.")] = "A4",
    backs: Annotated[bool, Option(help="Follow each page with its backs.")] = True,
    changed: Annotated[bool, Option("--changed", help="Only the cards that you added or changed.")] = False,
    force: Force = False,
    tabs: Tabs = None,
) -> None:
    """Lay the cards out at 63 x 88 mm, for a browser to print or save as PDF."""
    from petlab.display.printing import print_and_play
    from petlab.sheets.changes import changes
    from petlab.sheets.writing import write_files

    definition = open_game(game)
    output = output or Path(f"{definition.name}-cards.html")
    if output.suffix.lower() not in (".html", ".htm"):
        raise DeckError(
            f"End the name {output} with .html. Your browser's Save as PDF makes the PDF from it."
        )
    deck, only = definition.stock, None
    if sheet is not None:
        reading = _read(definition, sheet, tabs)
        deck = reading.deck
        _remark_on(reading)
    elif tabs:
        raise DeckError("--tab chooses among the tabs of a SHEET, but none was given.")
    if changed:
        only = changes(definition.stock, deck).new_cards
    page = print_and_play(definition, deck, paper, backs, only)
    write_files({output: page.encode("utf-8")}, overwrite=force)
    _say(f"Wrote {output}. Open it in a browser, and print it or choose Save as PDF, at 100% scale.")


def _read(definition: GameDefinition, file: Path, tabs: list[str] | None) -> "Reading":
    """Several faults get a line each, where any other error is one line in all."""
    from petlab.games.decks import read_cards
    from petlab.sheets import CardFile, SheetError

    try:
        return read_cards(CardFile(definition, file), tabs or ())
    except SheetError as error:
        if len(error.faults) == 1:
            raise
        for fault in error.faults:
            _say(str(fault), err=True)
        raise DeckError(f"{file} has {counted(len(error.faults), 'fault')}.") from None


def _remark_on(reading: "Reading") -> None:
    _section("Look at these", map(str, reading.cautions))
    _section("Notes", map(str, reading.notes))


def _size(deck: Deck) -> str:
    return f"{counted(deck.size, 'card')} in {counted(len(deck.by_name), 'row')}"


def _differences(stock: Deck, deck: Deck) -> Iterator[str]:
    from petlab.sheets.changes import changes

    found = changes(stock, deck)
    yield from (f"added {card.name} ×{card.count}: {card.describe()}" for card in found.added)
    yield from (f"changed {change.new.name}: {change}" for change in found.changed)
    if found.removed:
        yield f"removed {listed(card.name for card in found.removed)}"


def _set_up(report: "DeckCheck", deck: Deck, stock: Deck) -> Iterator[str]:
    if counts := sorted(report.refusals):
        yield f"Not for {listed(map(str, counts), 'or')} players: {report.refusals[counts[0]]}"
    yield from report.advice
    if yours := [name for name in report.left_in_box if deck[name] != stock.by_name.get(name)]:
        yield f"No set-up that was tried deals {listed(yours)}."


def _play(report: "DeckCheck") -> Iterator[str]:
    yield "Endings: " + ", ".join(f"{reason} {games}" for reason, games in report.endings.most_common())
    if report.longest_chain:
        depth, trial = report.longest_chain
        yield f"Longest chain: {counted(depth, 'reaction')} ({trial})"
    for finding in report.findings:
        share = f"{finding.kind.capitalize()} in {counted(finding.games, 'game')}: "
        yield f"{'' if finding.kind == 'never played' else share}{finding.words} ({finding.trial})"
    if any(finding.kind == "never played" for finding in report.findings):
        yield "A rare card may go unplayed by chance; raise --games to tell."
    if not report.findings:
        yield "No stall and no endless chain, and every card was played."


def _section(heading: str, lines: Iterable[str], otherwise: str = "") -> None:
    if body := "".join(f"\n  {' '.join(line.split())}" for line in lines) or (otherwise and f" {otherwise}"):
        _say(f"\n{heading}:{body}")


def _quoted(path: Path | str) -> str:
    return f'"{path}"' if " " in str(path) else str(path)


def _say(words: str, err: bool = False) -> None:
    """A Windows pipe cannot carry every letter, and a card may be named anything."""
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    typer.echo(words.encode(encoding, "backslashreplace").decode(encoding), err=err)
