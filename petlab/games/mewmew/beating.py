"""What beats what."""

from typing import Literal, NamedTuple

from petlab.engine import Move
from petlab.engine.variant import Variant
from petlab.games.mewmew.cards import ELEMENTS, Element, MewMewCard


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


class Guide:
    """Answers about one set of cards that every turn needs, each worked out once and then looked up."""

    __slots__ = ("_answers", "_cards", "_elephant_on_elephant", "challenges", "cut_ins", "kinds", "plays")

    def __init__(self, cards: tuple[MewMewCard, ...], elephant_on_elephant: bool) -> None:
        self._cards, self._elephant_on_elephant = cards, elephant_on_elephant
        self._answers: dict[Challenge, frozenset[int]] = {}
        self.kinds = tuple(card.kind for card in cards)
        self.plays = tuple(Move("play", card=card.name) for card in cards)
        self.challenges = tuple(set_by(card, "stronger") for card in cards)
        self.cut_ins = frozenset(card for card, kind in enumerate(self.kinds) if kind in ("trap", "scratch"))

    def answers(self, challenge: Challenge) -> frozenset[int]:
        """Every card that meets the challenge."""
        if (found := self._answers.get(challenge)) is None:
            found = self._answers[challenge] = frozenset(
                number
                for number, card in enumerate(self._cards)
                if not why_not(card, challenge, self._elephant_on_elephant)
            )
        return found


MAX_GUIDES = 64
_guides: dict[object, Guide] = {}


def guide_to(variant: Variant) -> Guide:
    key = (variant.deck.digest, variant.wording.cards, variant.options.elephant_on_elephant)
    if (guide := _guides.get(key)) is None:
        if len(_guides) >= MAX_GUIDES:
            _guides.clear()
        guide = _guides[key] = Guide(variant.cards, variant.options.elephant_on_elephant)
    return guide
