"""Passives: what each says, and what those in force add up to."""

from typing import TYPE_CHECKING

from petlab.abilities import Phrase, Use, in_force
from petlab.games.mewmew.beating import LEAD
from petlab.games.mewmew.state import MewMew

if TYPE_CHECKING:
    from petlab.games.mewmew.cards import MewMewCard


def is_such(row: "MewMewCard", element: str, card: str, kind: str) -> bool:
    """Whether a sentence's "Fire card" or "Mouse" means that card. A special is any card but an animal."""
    name = f" {row.name}".casefold()
    return (
        element.lower() in ("", row.element)
        and kind in ("card", "animal" if row.kind == "animal" else "special")
        and (not card or name.endswith(f" {card}".casefold()))
    )


def forbidden(use: Use, who: Phrase, deed: str, n: int, **such: str) -> tuple[str, dict[str, str]]:
    """On their turn or cutting in. The card can still be tucked, brought along or used to block."""
    return deed, such


def draws_more(use: Use, who: Phrase, n: int, when: str) -> tuple[int, str]:
    """On top of what the rules ask. To be stuck is to draw in place of playing."""
    return n, when


def immune(use: Use, who: Phrase, fate: str) -> str:
    """By a card's sentence or a house rule."""
    return fate


def barred(state: MewMew, seat: int) -> dict[int, Use]:
    """The cards in the seat's hand that a passive keeps it from playing now, each with that passive."""
    hand = state.hands[seat]
    leads = state.challenge == LEAD and seat == state.active
    applies = {"play": True, "lead with": leads, "go out with": len(hand) == 1}
    return {
        card: use
        for use, (deed, such) in in_force(state, forbidden, seat)
        for card in hand
        if applies[deed] and is_such(state.cards[card], **such)
    }


def more_drawn(state: MewMew, seat: int, occasion: str) -> int:
    return sum(n for _, (n, when) in in_force(state, draws_more, seat) if when == occasion)


def protector(state: MewMew, seat: int, fate: str) -> Use | None:
    """The passive that keeps the seat from being skipped, or from being made to draw, if one does."""
    return next((use for use, spared in in_force(state, immune, seat) if spared == fate), None)
