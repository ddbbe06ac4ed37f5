"""`petlab compare`: what a change does, over a range of values too, and what a card is worth."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from petlab.cli import simulate as common
from petlab.engine.errors import PetlabError
from petlab.games.own import file_and_name

if TYPE_CHECKING:
    from petlab.analysis.studies import Study


def register(app: typer.Typer) -> None:
    app.command()(compare)


def compare(
    game: common.GameName,
    change: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="An option, or players, to change; repeatable.")
    ] = None,
    count: Annotated[
        list[str] | None, Option(metavar="CARD=COPIES", help="A card's count to change; repeatable.")
    ] = None,
    new_deck: Annotated[Path | None, Option(metavar="FILE", help="A card sheet to change to.")] = None,
    sweep: Annotated[
        str,
        Option(metavar="NAME=V1,V2,…", help="Try several values of an option, players or a card's count."),
    ] = "",
    worth: Annotated[
        list[str] | None, Option(metavar="CARD", help="Weigh a card, or 'all' of them; repeatable.")
    ] = None,
    measure: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Judge only this: turns, say, or FILE:FUNCTION; repeatable."),
    ] = None,
    players: common.Players = None,
    games: common.Games = 1000,
    bots: common.Bots = "random",
    seed: common.Seed = 0,
    workers: common.WorkerCount = 1,
    dask: common.Dask = "",
    deck: common.DeckFile = None,
    settings: common.Settings = None,
    rotate: common.Rotate = False,
    fast: common.Fast = False,
    rollouts: common.Rollouts = 0,
    csv: common.CsvFile = None,
    report: common.ReportFile = None,
    tabs: Annotated[
        list[str] | None,
        Option("--tab", metavar="NAME", help="A tab of --new-deck, or else of --deck; repeatable."),
    ] = None,
    until_settled: common.UntilSettled = False,
) -> None:
    """Play the same deals with and without a change. --set and --deck hold for both sides."""
    from petlab.analysis.comparison import Comparison, changed_plan
    from petlab.analysis.plans import make_plan, settled_seed
    from petlab.analysis.sweeps import plan_sweep
    from petlab.analysis.worth import CardWorth
    from petlab.games import open_game
    from petlab.pages.forms import read_value

    definition = open_game(game)
    if sum(map(bool, (change or count or new_deck, sweep, worth))) != 1:
        raise PetlabError("Ask one question: a change (--change, --count, --new-deck), --sweep or --worth.")
    options = common.read_settings(definition, settings)
    cards = common.read_cards(definition, deck, None if new_deck else tabs)
    shared: dict[str, Any] = {"players": players, "deck": cards, "bots": common.lineup(bots)}
    shared |= {"seed": settled_seed(seed), "rotate": rotate, "fast": fast, "rollouts": rollouts}
    shared["until_settled"] = until_settled

    judged = [common.own_measure(name) if file_and_name(name) else name for name in measure or ()]

    study: Study
    if worth:
        if measure or rotate or fast or rollouts:
            raise PetlabError("--worth takes no --measure, --rotate, --fast or --rollouts.")
        study = CardWorth(
            make_plan(definition, options, **shared), games, None if worth == ["all"] else worth
        )
    elif sweep:
        name, texts = common.name_and_value(sweep)
        option = name.replace("-", "_")
        if option in definition.options.model_fields:
            name, values = (
                option,
                [read_value(definition.options, option, text.strip()) for text in texts.split(",")],
            )
        else:
            values = [_number(text) for text in texts.split(",")]
        study = plan_sweep(definition, name, values, games, options, judged, **shared)
    else:
        changes = common.read_settings(definition, change)
        if "deck" in changes:
            raise PetlabError("Give the changed cards with --new-deck FILE.")
        if "players" in changes:
            changes["players"] = _number(changes["players"])
        if "bots" in changes:
            changes["bots"] = common.lineup(changes["bots"])
        cards = common.read_cards(definition, new_deck, tabs) if new_deck else cards
        for card, copies in map(common.name_and_value, count or ()):
            cards = cards.changed(card, count=_number(copies))
        sides = {"a": {}, "b": {"deck": cards} | changes}
        plans = {label: changed_plan(definition, side, options, **shared) for label, side in sides.items()}
        study = Comparison(plans, games, judged)
    common.carry_out(study, workers, dask, csv, report)


def _number(text: str) -> int | str:
    """A whole number, or else the text, for whatever takes it to refuse by name."""
    try:
        return int(text)
    except ValueError:
        return text
