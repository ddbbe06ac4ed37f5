"""One variant on the host's page: people's results, beside those of bots that play it meanwhile."""

from collections import Counter
from statistics import median
from typing import Any, NamedTuple

from petlab.analysis.estimates import Estimate, wilson
from petlab.analysis.simulation import simulate
from petlab.bots.choosing import usual_bot
from petlab.engine import SetupError
from petlab.engine.variant import Variant
from petlab.pages.balance.charts import lengths
from petlab.playtest.results import load_playtests
from petlab.playtest.store import Store, variant_of

BOT_GAMES = 200
BOT_GAMES_AT_ONCE = 5  # few, so that the page answers clicks in between


class Tally(NamedTuple):
    """How some finished games went. A shared win is split between the winners."""

    games: int
    turns: list[int]
    shortest: int
    median: float
    longest: int
    wins: list[Estimate]
    endings: Counter[str]


class Findings:
    def __init__(self, store: Store, variant: str, solo: bool) -> None:
        self.playtests = load_playtests(store, variant, solo)
        self.variant: Variant | None = None
        self._bot_games: list[Any] = []
        self._summaries = {
            "thinking": list(self.playtests.thinking().itertuples()),
            "stumbles": list(self.playtests.stumbles().itertuples()),
            "ratings": self.playtests.ratings().to_dict("index"),
        }
        table = next(row.newest_table for row in store.variants() if row.digest == variant)
        try:
            self.variant = variant_of(store.record(table))
        except SetupError:
            self._players = len(store.table(table).seats)  # today's rules cannot play it, but it can be read
        else:
            self._players = self.variant.players

    @property
    def bots_are_done(self) -> bool:
        return self.variant is None or len(self._bot_games) >= BOT_GAMES

    def play_bot_games(self) -> None:
        if (variant := self.variant) is not None:
            played = simulate(
                variant.definition,
                variant.players,
                games=BOT_GAMES_AT_ONCE,
                bots=usual_bot(variant.definition),
                seed=len(self._bot_games),
                deck=variant.deck,
                fast=True,
                **variant.options.model_dump(),
            )
            self._bot_games += played.games.itertuples()

    def figure(self) -> dict[str, Any] | None:
        people, bots = self._tallies()
        turns = {label: tally.turns for label, tally in (("People", people), ("Bots", bots)) if tally}
        return lengths(turns, self._turn_name) if people else None

    def context(self) -> dict[str, Any]:
        playtests = self.playtests
        people, bots = self._tallies()
        seats = playtests.seats[playtests.seats.table_id.isin(playtests.peoples_games.table_id)]
        mixed = seats.groupby("table_id").is_person.transform("nunique") > 1
        against_bots = seats[mixed & (seats.moves_by_person > 0)]
        return self._summaries | {
            "people": people,
            "bots": bots,
            "bot": usual_bot(self.variant.definition) if self.variant else None,
            "bots_are_done": self.bots_are_done,
            "players": self._players,
            "turn_name": self._turn_name,
            "minutes": playtests.peoples_games.minutes.median(),
            "unfinished": int((~playtests.tables.finished).sum()),
            "against_bots": (against_bots.won.sum(), len(against_bots)),
            "flags": list(playtests.flags.sort_values("id", ascending=False).itertuples()),
            "comments": [survey for survey in playtests.surveys.itertuples() if survey.comment],
        }

    @property
    def _turn_name(self) -> str:
        return self.variant.definition.turn_name if self.variant else "Turn"

    def _tallies(self) -> tuple[Tally | None, Tally | None]:
        people = list(self.playtests.peoples_games.itertuples())
        return _tally(people, self._players), _tally(self._bot_games, self._players)


def _tally(games: list[Any], players: int) -> Tally | None:
    if not games:
        return None
    turns = [int(game.turns) for game in games]
    wins = [sum(1 / len(game.winners) for game in games if seat in game.winners) for seat in range(players)]
    shares = [wilson(won / len(games), len(games)) for won in wins]
    endings = Counter(game.reason for game in games)
    return Tally(len(games), turns, min(turns), median(turns), max(turns), shares, endings)
