"""What beats what."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from petlab.games.mewmew.cards import MewMewCard


Element = Literal["", "tree", "fire", "water", "energy"]
ELEMENTS: tuple[Element, ...] = ("tree", "fire", "water", "energy")  # weakest first


class Challenge(NamedTuple):
    """What the top of the Sanctuary asks of the next card. `rule` is the rule that asks it."""

    rule: Literal["lead", "open-pile", "stronger", "after-mouse", "stampede-lock", "tuck-beat", "woof-beat"]
    rank: int = 0
    element: Element = ""
    giant: bool = False

    @property
    def lock(self) -> Element:
        """The only element that may be played, if there is just one."""
        return self.element if self.rule in ("stampede-lock", "woof-beat") else ""

    @property
    def wish(self) -> str:
        """The challenge in words that a child can read."""
        colour = f"{self.lock.title()} " if self.lock else ""
        if self.giant:
            return f"Scare the Elephant: {colour}Mouse!"
        match self.rule:
            case "lead" | "open-pile":
                return "Play any card."
            case "stampede-lock":
                return f"Play any {colour}animal."
            case "stronger":
                return f"Beat {self.element.title()} {self.rank}."
        return f"Play {colour}{self.rank + 1} or higher."


LEAD = Challenge("lead")
OPEN_PILE = Challenge("open-pile")


def set_by(animal: MewMewCard, rule: Literal["stronger", "tuck-beat", "woof-beat"]) -> Challenge:
    """What an animal asks, when it is played alone, tucked under a Shield or the best of Woof's friends."""
    return Challenge(
        rule, animal.rank, "" if rule == "tuck-beat" else animal.element, animal.trait == "giant"
    )


def why_not(card: MewMewCard, challenge: Challenge, elephant_on_elephant: bool) -> tuple[str, str] | None:
    """The rule that keeps a card off the pile, and the reason; None if the card meets the challenge."""
    if challenge.lock and card.element and card.element != challenge.lock:
        return challenge.rule if card.kind == "animal" else "lock", f"is not {challenge.lock.title()}"
    if card.kind != "animal":
        return None
    if challenge.giant:
        if card.trait == "tiny":
            return None
        if card.trait != "giant":
            return "mouse", "is no Mouse"
        if not elephant_on_elephant:
            return "elephant-on-elephant", "is no Mouse"
    if card.rank > challenge.rank:
        return None
    if card.rank < challenge.rank or challenge.rule != "stronger":
        return challenge.rule, f"is not higher than {challenge.rank}"
    if ELEMENTS.index(card.element) <= ELEMENTS.index(challenge.element):
        return "elements", f"has the same rank, but its element does not beat {challenge.element.title()}"
    return None


def best_friend(friends: Sequence[MewMewCard]) -> MewMewCard:
    """The highest of the animals that Woof brings."""
    return max(friends, key=lambda friend: friend.rank)
