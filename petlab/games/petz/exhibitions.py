"""Each round's exhibition, and the two finals that end the game."""

from collections.abc import Callable, Sequence
from typing import NoReturn

from petlab.engine import leaders
from petlab.games.petz.cards import ExhibitionCard
from petlab.games.petz.scoring import awards, exhibition_bonus, exhibition_score
from petlab.games.petz.state import Petz, Shop, entry_of


def hold_exhibition(state: Petz) -> None:
    """From the second round on, the shops are ranked by what the judges see, and the best win VP."""
    if exhibition := state.exhibition():
        scores = [shop_score(shop, exhibition) for shop in state.shops]
        for shop in state.shops:
            shop.score = scores[shop.seat]
        award(state, exhibition.name, scores, awards(scores), rule="exhibition")


def shop_score(shop: Shop, exhibition: ExhibitionCard) -> float:
    """What a shop scores in an exhibition, as it stands."""
    entries = [entry_of(plot, pet) for plot, pet in shop.occupied()]
    other_manure = sum([plot.manure for plot in shop.plots if not plot.pet])
    bonus = exhibition_bonus(shop.judging, shop.powers.get("whip", 0))
    return exhibition_score(exhibition, entries, other_manure, bonus)


def award(state: Petz, show: str, scores: Sequence[float], prizes: Sequence[float], rule: str) -> None:
    """Each shop gains its prize, which in a final may be a loss."""
    for seat in state.order():
        points = prizes[seat]
        state.shops[seat].reputation += points
        prize = "wins {points:g} VP." if points > 0 else "loses {cost:g} VP." if points else "wins nothing."
        state.emit(
            "award",
            seat,
            "{show}: {seat} scores {score:g}, and " + prize,
            rule=rule,
            cause=state.phase_event,
            show=show,
            score=scores[seat],
            points=points,
            cost=max(-points, 0),
        )


def hold_finals(state: Petz) -> NoReturn:
    """Judge each shop's business and then its display, and name the winner."""
    state.phase_event = state.emit("phase", None, "The two final exhibitions.", rule="finals", cause=None)
    hold_final(state, "Business final", business_score, rule="business-final")
    hold_final(state, "Display final", display_score, rule="display-final")
    declare_winners(state)


def hold_final(state: Petz, show: str, judge: Callable[[Shop], float], rule: str) -> None:
    """A final's score is won as VP, or is ranked like an exhibition's; a score below 0 is lost either way."""
    scores = prizes = [judge(shop) for shop in state.shops]
    if state.options.ranks_finals:
        prizes = [prize + min(score, 0) for prize, score in zip(awards(scores), scores, strict=True)]
    for shop in state.shops:
        shop.finals += (scores[shop.seat],)
    award(state, show, scores, prizes, rule=rule)


def business_score(shop: Shop) -> float:
    """Gold, goods and artifacts count for a shop, and imps who are not at home against it."""
    goods = sum(map(sum, shop.food.values())) + shop.boxed + len(shop.potions) + shop.bodyguard
    away = shop.hospital + shop.platform + shop.waiting
    return shop.gold / 2 + goods + sum([artifact.worth for artifact in shop.artifacts]) - 2 * away


def display_score(shop: Shop) -> float:
    """Pets and their fittings count for a shop, and manure, suffering and mutations against it."""
    score = len(shop.crates)
    for plot in shop.plots:
        score += bool(plot.cage) + bool(plot.addon) - plot.manure
        if pet := plot.pet:
            score += 2 + len(pet.accessories) - pet.suffering - pet.mutations
    return score


def declare_winners(state: Petz) -> NoReturn:
    """The most VP wins, and a tie is shared."""
    scores = [shop.reputation for shop in state.shops]
    winners, best = leaders(scores), max(scores)
    text = "{winners:seats} " + ("wins" if len(winners) == 1 else "share the win") + " with {points:g} VP!"
    state.end(
        winners, "reputation", text=text, rule="win", cause=state.phase_event, points=best, scores=scores
    )
