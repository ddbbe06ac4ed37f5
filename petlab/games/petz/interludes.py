"""Showing off, as a player watches it: their own pets' needs, then the podium, then the sales."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import Any, Final, NamedTuple

from petlab.display.templating import render
from petlab.engine import View
from petlab.engine.events import SeenEvent
from petlab.engine.game import Game
from petlab.engine.interludes import CloseUp, Interlude, Slide
from petlab.engine.words import listed
from petlab.games.petz.reach import joins_in

NEED_LAB: Final = "petlab.pages.need_lab.page:NeedLabPage"
# How long a step stays: to take it in, for each sentence to read, and at the most.
GLANCE, SENTENCE, LONGEST = 0.7, 0.9, 4.0


class Placing(NamedTuple):
    seat: int
    place: int  # from 1, and shared in a tie
    score: float
    points: float
    pets: list[str]
    helped_judges: bool


def interludes(view: View) -> Iterator[Interlude]:
    """Those of every round, as a player with no imps left may sit out several."""
    starts = [event.id for event in view.events if event.kind == "turn"]
    spans = list(pairwise([0, *starts, len(view.events)]))
    for round, (start, end) in enumerate(spans, start=view.turn - len(spans) + 1):
        events, is_past = view.events[start:end], round < view.turn
        yield from _needs(view, round, events, is_past)
        if awards := [event for event in events if (event.kind, event.rule) == ("award", "exhibition")]:
            podium = partial(_podium_slides, view, events, awards)
            yield Interlude(("podium", round), None, awards[0].id, awards[-1].id, True, podium)
        sales = [event for event in events if event.kind == "sell"]
        if sales and (sales[-1].id < view.events[-1].id or (view.decision and view.decision.kind != "sell")):
            receipts = partial(_sales_slides, view, sales)
            yield Interlude(("sales", round), None, sales[0].id, sales[-1].id, True, receipts)


def _needs(view: View, round: int, events: Sequence[SeenEvent], is_past: bool) -> Iterator[Interlude]:
    """One for each shop that has turned up its cards. All its events follow in a row.

    The slides play each shop again by itself, so a round in which a sentence may join in has none.
    """
    pets = [event.data["pet"] for event in events if event.kind in ("need", "lost")]
    if not is_past:  # some have yet to turn up their cards
        pets += [plot.pet.name for shop in view.board.seats for plot in shop.plots if plot.pet]
    if joins_in(view.variant, pets):
        return
    for seat, run in groupby(events, key=lambda event: event.seat):
        own = list(run)
        signs = [event.id for event in own if event.kind == "need"]
        if seat is not None and signs:
            last = max(event.id for event in own if event.kind != "award")
            is_whole = is_past or view.board.phase != "evaluation" or view.active != seat
            slides = partial(_need_slides, seat, round)
            yield Interlude(("needs", round, seat), seat, signs[0], last, is_whole, slides)


def _need_slides(seat: int, round: int, game: Game) -> list[Slide]:
    # Imported here, as a game that is only simulated never needs the lab.
    from petlab.games.petz.lab.drawing import LAST_STEP, board_names
    from petlab.games.petz.lab.opening import as_played

    story, undecided = as_played(game, seat, round)
    steps = [step.name for step in story.steps]
    settled = steps.index(undecided) if undecided else len(steps)

    def draw(step: int) -> str:
        names = board_names(story.shop, story, step)
        return render("needs_slide.html.j2", game.definition, settled=settled, seat=seat, **names)

    slides = []
    for number, step in enumerate(story.steps[:settled]):
        html = partial(draw, number)
        if number == LAST_STEP:
            label = f"What would have saved {story.lost[0]}?" if story.lost else "Open in the need lab"
            ending = f"{listed(story.lost)} {'is' if len(story.lost) == 1 else 'are'} lost."
            words = ending if story.lost else "Every pet has come through."
            slides.append(Slide(words, html, close_up=CloseUp(label, NEED_LAB, story)))
        else:
            words = f"Step {number} of {LAST_STEP - 1}: {step.name}." if number else "The need cards turn up."
            sentences = len(step.events) if number else 1
            slides.append(Slide(words, html, min(GLANCE + SENTENCE * sentences, LONGEST)))
    return slides


def _podium_slides(
    view: View, events: Sequence[SeenEvent], awards: Sequence[SeenEvent], game: Game
) -> list[Slide]:
    def of(seat: Any, kind: str) -> list[SeenEvent]:
        return [event for event in events if (event.seat, event.kind) == (seat, kind)]

    scores, placings = [event.data["score"] for event in awards], []
    for event in awards:
        seat, score = event.data["seat"], event.data["score"]
        lost = [one.data["pet"] for one in of(seat, "lost")]
        pets = [pet for pet in dict.fromkeys(one.data["pet"] for one in of(seat, "need")) if pet not in lost]
        place = 1 + sum(other > score for other in scores)
        placings.append(
            Placing(seat, place, score, event.data.get("points", 0), pets, bool(of(seat, "judging")))
        )
    placings.sort(key=lambda placing: placing.place)
    show = awards[0].data["show"]
    winners = [view.names[one.seat] for one in placings if one.place == 1 and one.points]
    words = f"{show}: first place goes to {listed(winners) if winners else 'nobody'}."
    html = partial(
        render, "podium.html.j2", game.definition, view=view, show=view.cards[show], placings=placings
    )
    return [Slide(words, html)]


def _sales_slides(view: View, sales: Sequence[SeenEvent], game: Game) -> list[Slide]:
    words = f"Sold: {listed(sale.data['card'] for sale in sales)}."
    return [Slide(words, partial(render, "sales.html.j2", game.definition, view=view, sales=sales))]
