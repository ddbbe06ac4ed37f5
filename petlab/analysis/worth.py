"""What a card is worth to the seat that gets it, found by taking its effect away."""

from collections.abc import Callable, Generator, Sequence
from functools import partial
from math import isnan
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from petlab.analysis.batches import Workers
from petlab.analysis.estimates import CANNOT_TELL, HIGHER, LOWER, WIDE, Difference, Values, difference
from petlab.analysis.interventions import Intervention, Method, Trial
from petlab.analysis.numbers import at_most, change, change_interval, furthest, verdict
from petlab.analysis.plans import Plan, make_plan, settled_seed
from petlab.analysis.provenance import stamp_of
from petlab.analysis.studies import FEWEST_OFFERS, Crash, Side, Study, frame
from petlab.bots.seating import Lineup
from petlab.engine import Card, GameDefinition, SetupError
from petlab.engine.errors import is_within, shorten, unknown, whole
from petlab.engine.game import Game
from petlab.engine.words import listed
from petlab.games.starting import Cards

if TYPE_CHECKING:
    from pandas import DataFrame

NEVER_UP = "never came up"
NEVER_PLAYED = "never played"
CRASHED = "games crashed"
AVERAGE = "(an average card)"


class Worth(NamedTuple):
    card: str
    method: str
    gain: Difference  # the holder's win chance with the card, less that without


class CardWorth(Study):
    """The result of `card_worth`."""

    kind = "worth"
    unit = "deal"

    def __init__(
        self,
        plan: Plan,
        games: int,
        cards: str | Sequence[str] | None = None,
        forbid: bool = False,
        tolerance: float = 0.03,
    ) -> None:
        super().__init__(plan, games)
        if not is_within(tolerance, 0, 1):
            raise SetupError(f"`tolerance` is a win chance from 0 to 1, not {shorten(tolerance)}.")
        deck, copies = plan.variant.deck, plan.variant.wording.cards
        methods: dict[str, Method] = {
            name: "forbid" if forbid or deck[name].blank() is None else "blank" for name in copies
        }
        asked = methods if cards is None else cards if isinstance(cards, list | tuple) else [cards]
        names = tuple(dict.fromkeys(deck[str(card)].name for card in asked))
        if not names:
            raise SetupError("Name a card to weigh, or leave `cards` out to weigh them all.")
        if absent := [name for name in names if name not in methods]:
            raise SetupError(f"{absent[0]} is not dealt in a game with these players and options.")
        others = [deck[name] for name in copies if name != names[0] and methods[name] == methods[names[0]]]
        self.peers, alike = _peers(deck[names[0]], others) if len(names) == 1 else ("", ())
        self.intervention = Intervention(plan, methods, names, alike)
        for name in names:
            if methods[name] == "blank":
                self.intervention.blanked(name)  # a game may refuse such a deck, and had better say so now
        self.tolerance = tolerance
        self.deals: list[list[Trial]] = []

    @property
    def played(self) -> int:
        return len(self.deals)

    @property
    def errors(self) -> list[Crash]:
        crashes = ({trial.error: None for trial in trials if trial.error} for trials in self.deals)
        return [
            Crash(self.plan.deal_seed(deal), error) for deal, some in enumerate(crashes) for error in some
        ]

    @property
    def cards(self) -> "DataFrame":
        """Each card's worth in win chance, with its interval, the deals that it came up in and a verdict."""
        rows = (
            {"card": card, "method": method, "worth": gain.value, "low": gain.low, "high": gain.high}
            | {"verdict": gain.verdict, "deals": gain.games, "deals_needed": gain.games_needed}
            for card, method, gain in self.worths()
        )
        return frame(rows, "card")

    @property
    def against_average(self) -> Difference | None:
        """Where one card was weighed: how much more it is worth than an average card of its kind."""
        if not self.intervention.yardstick:
            return None
        own, others = self._gains(0), self._gains(1)
        if min(np.count_nonzero(~np.isnan(gains)) for gains in (own, others)) < 2:
            return difference(own[:0], "rate", self.tolerance)
        return self._judged(_over_all_deals(own) - _over_all_deals(others))

    def worths(self) -> list[Worth]:
        """The strongest first."""
        cards, methods = self.intervention.cards, self.intervention.methods
        found = [Worth(card, methods[card], self._worth(place)) for place, card in enumerate(cards)]
        if self.intervention.yardstick:
            return [*found, Worth(AVERAGE, found[0].method, self._judged(self._gains(1)))]
        return sorted(found, key=lambda worth: 2 if isnan(worth.gain.value) else -worth.gain.value)

    def never_used(self) -> list[str]:
        return [card for place, card in enumerate(self.intervention.cards) if self._is_unused(place)]

    def task(self) -> Callable[[int], list[Trial]]:
        return self.intervention.play_deal

    def take(self, played: list[Trial]) -> None:
        self.deals.append(played)

    def records(self, stamped: bool = False) -> Generator[dict[str, Any], None, None]:
        stamp, methods = stamp_of(self.plan) if stamped else {}, self.intervention.methods
        for deal, trials in enumerate(self.deals):
            seed = self.plan.deal_seed(deal)
            for trial in trials:
                yield {"seed": seed, "method": methods[trial.card], **trial._asdict(), **stamp}

    def replay(self, deal: int, without: str | None = None) -> Game:
        """Play a deal again for `petlab.Stepper`: as it was, or `without` a card's effect."""
        deal = whole(deal, "`deal`", 0, self.played - 1)
        if without is None:
            return self.plan.replay(deal)
        if without not in self.intervention.methods:
            raise SetupError(unknown("card", without, self.intervention.cards))
        return self.intervention.replay_without(without, deal)

    def sides(self) -> dict[str, Side]:
        spoilt = {
            self.side_words(card): Side(self.played, partial(self.replay, without=card))
            for card in self.intervention.cards
        }
        return {self.side_words(None): Side(self.played, self.replay), **spoilt}

    def side_words(self, card: str | None) -> str:
        if card is None:
            return "as it is"
        return f"with {card} {'blank' if self.intervention.methods[card] == 'blank' else 'banned'}"

    def telling_deal(self, card: str) -> int | None:
        """The first deal that the card swung the way it mostly does."""
        gains = np.nan_to_num(self._gains(self.intervention.cards.index(card)))
        swung = np.flatnonzero(gains > 0 if gains.sum() >= 0 else gains < 0)
        return int(swung[0]) if len(swung) else None

    def question(self) -> str:
        cards = self.intervention.cards
        return f"Is {cards[0]} too strong?" if len(cards) == 1 else "Which cards are strongest?"

    def headline(self) -> str:
        worths = self.worths()
        if len(self.intervention.cards) > 1:
            if strong := [card for card, _, gain in worths if gain.verdict == HIGHER]:
                return f"Clearly worth having, the strongest first: {listed(strong[:6])}."
            return "No card clearly raises its holder's win chance so far."
        card, method, gain = worths[0]
        if gain.verdict == CRASHED:
            return f"{card} could not be weighed, because the games crashed."
        if gain.verdict == NEVER_PLAYED:
            return (
                f"{card} cannot be weighed: these bots had it in {gain.games:,} deals, and never played it."
            )
        if not gain.games:
            return f"{card} has not come up: nobody has {'held' if method == 'blank' else 'been offered'} it."
        if (gap := self.against_average) is None:
            return _worth_words(card, gain)
        average, size = f"an average {self.peers}", change(abs(gap.value), "rate").lstrip("+")
        if gap.verdict == CANNOT_TELL and not gap.high <= WIDE:
            return f"It is too soon to tell whether {card} is too strong."
        bound = f"at most {at_most(gap.high, 'rate')}"
        return {
            HIGHER: f"{card} is stronger than {average}: it adds {size} more to its holder's win chance.",
            LOWER: f"{card} is weaker than {average}: it adds {size} less to its holder's win chance.",
            CANNOT_TELL: f"No sign that {card} is too strong: it is worth {bound} more than {average}.",
        }.get(gap.verdict, f"{card} is not too strong: it is about as strong as {average}.")

    def remarks(self) -> list[str]:
        card, _, gain = self.worths()[0]
        is_weighed = self.intervention.yardstick and gain.games and gain.verdict != NEVER_PLAYED
        is_vague = gain.verdict == CANNOT_TELL and furthest([gain]) > WIDE
        return [_worth_words(card, gain)] if is_weighed and not is_vague else []

    def is_settled(self) -> bool:
        """One card is settled once it is told from its kind, or cannot be stronger by enough to matter."""
        if (gap := self.against_average) and gap.games:
            return gap.verdict != CANNOT_TELL or gap.high <= self.tolerance
        return all(gain.verdict not in (CANNOT_TELL, NEVER_UP) for _, _, gain in self.worths())

    def lines(self) -> list[list[str]]:
        found = list(self.worths())
        if gap := self.against_average:
            found.append(Worth("(the gap between them)", "", gap))
        return [["", "Method", "Worth", "Interval", "Deals", "Verdict"]] + [
            [
                card,
                how,
                change(gain.value, "rate"),
                change_interval(gain, "rate"),
                f"{gain.games:,}",
                verdict(gain, "deal"),
            ]
            for card, how, gain in found
        ]

    def _worth(self, place: int) -> Difference:
        judged = self._judged(self._gains(place))
        if not judged.games and any(trials[place].error for trials in self.deals):
            return judged._replace(verdict=CRASHED)
        return judged._replace(verdict=NEVER_PLAYED, games_needed=None) if self._is_unused(place) else judged

    def _is_unused(self, place: int) -> bool:
        """Whether it came up often, and made no difference only because no bot would play it."""
        trials = [trials[place] for trials in self.deals if trials[place].holder is not None]
        is_idle = not any(trial.was_played or trial.with_card != trial.without for trial in trials)
        return is_idle and len(trials) >= FEWEST_OFFERS

    def _gains(self, place: int) -> Values:
        pairs = [(trials[place].with_card, trials[place].without) for trials in self.deals]
        with_card, without = np.array(pairs, dtype=float).reshape(-1, 2).T
        return np.asarray(with_card - without)

    def _judged(self, gains: Values) -> Difference:
        tests = 3 if self.intervention.yardstick else len(self.intervention.cards)  # card, average and gap
        judged = difference(gains, "rate", self.tolerance, tests=tests, any_time=self.plan.until_settled)
        return judged if judged.games or not self.deals else judged._replace(verdict=NEVER_UP)


def _worth_words(card: str, gain: Difference) -> str:
    size = change(gain.value, "rate")
    return {
        HIGHER: f"{card} is worth {size} of win chance to the seat that gets it.",
        LOWER: f"{card} does its holder harm: {size} of win chance.",
        CANNOT_TELL: f"{card} looks worth {size} of win chance, but that could still be luck.",
    }.get(gain.verdict, f"{card} is worth too little to matter: {size} of win chance.")


def _kind_of(card: Card) -> str:
    """Its `kind` where a game's cards have one, or else its back."""
    return str(getattr(card, "kind", "") or card.back)


def _peers(card: Card, others: Sequence[Card]) -> tuple[str, tuple[str, ...]]:
    """What the cards that it is set against are called, and their copies: its kind, or else its sheet."""
    on_its_sheet = [other for other in others if type(other) is type(card)]
    kind = _kind_of(card)
    if of_its_kind := tuple(other.name for other in on_its_sheet if _kind_of(other) == kind):
        return "card" if kind == "card" else f"{kind} card", of_its_kind
    return "card", tuple(other.name for other in on_its_sheet)


def _over_all_deals(gains: Values) -> Values:
    """Values for every deal with the mean and standard error of the known ones, so that two can be paired."""
    mean = np.nanmean(gains)
    return np.asarray(mean + np.nan_to_num(gains - mean) / np.mean(~np.isnan(gains)))


def card_worth(
    game: str | GameDefinition,
    cards: str | Sequence[str] | None = None,
    *,
    players: int | None = None,
    games: int = 500,
    bots: Lineup = "random",
    seed: int | None = 0,
    workers: Workers = 1,
    deck: Cards = None,
    forbid: bool = False,
    tolerance: float = 0.03,
    until_settled: bool = False,
    progress: bool = False,
    **options: Any,
) -> CardWorth:
    """How much a card adds to the win chance of the first seat that gets it. Weighs every card unless told.

    Each of `games` deals is played as it is, and again with the card blank. Where the card has no blank,
    or with `forbid`, that seat may not play it instead. One card alone is also set against its own kind.

    >>> card_worth("petopolis", "Snake", games=5).cards.method.to_dict()
    {'Snake': 'blank', '(an average card)': 'blank'}
    """
    plan = make_plan(game, options, settled_seed(seed), players, deck, bots, until_settled=until_settled)
    return CardWorth(plan, games, cards, forbid, tolerance).run(workers, progress)
