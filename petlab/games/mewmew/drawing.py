"""What the board's template needs worked out: who is saying what, and which animals would fit."""

from collections import defaultdict
from typing import NamedTuple

from petlab.engine import View
from petlab.engine.events import SeenEvent
from petlab.games.mewmew.cards import ELEMENTS, MewMewCard
from petlab.games.mewmew.menus import card_index

_SPECIAL_CRIES = {
    "stampede": "Stampede!",
    "trap": "Trap!",
    "shield": "Shield!",
    "woof": "Come, friends!",
    "crossing": "Let's swap!",
    "hurricane": "Whoosh!",
    "scratch": "Scratch!",
}


class Bubble(NamedTuple):
    words: str
    aside: str = ""
    mood: str = "plain"


class Rung(NamedTuple):
    """One rank, and the elements in which it could be played now."""

    rank: int
    art: str
    fits: tuple[str, ...]


def ladder(view: View) -> list[Rung]:
    answers = card_index(view.variant).meeting(view.board.challenge)
    arts: dict[int, str] = {}
    fitting = defaultdict(set)
    for number, card in enumerate(view.variant.cards):
        if card.kind == "animal":
            arts.setdefault(card.rank, card.art)
            if number in answers:
                fitting[card.rank].add(card.element)
    return [
        Rung(rank, arts[rank], tuple(element for element in ELEMENTS if element in fitting[rank]))
        for rank in sorted(arts)
    ]


def bubbles(view: View) -> dict[int, Bubble]:
    """The last thing that each seat said or did, since the last play began."""
    said: dict[int, Bubble] = {}
    for event in reversed(view.events):
        if event.seat is not None and event.seat not in said and (bubble := _bubble(view, event)):
            said[event.seat] = bubble
        if event.kind == "play":
            break
    return said


def staging(view: View) -> dict[str, str]:
    """How the latest event looks and sounds, where the usual way will not do."""
    event = view.events[-1]
    bubble = _bubble(view, event)
    if event.kind == "call":
        return {"sound": "woof" if event.data["word"] == "Woof" else "mew"}
    if event.kind in ("slap", "slowest"):
        return {"sound": "slap"}
    if event.kind in ("gift", "swap"):
        return {"look": "gift", "sound": "card"}
    if event.kind in ("count", "reverse"):  # they name a rival, but do nothing to them
        return {"target": "", "sound": ""}
    return {"sound": bubble.mood} if bubble and bubble.mood in ("roar", "oops") else {}


def _bubble(view: View, event: SeenEvent) -> Bubble | None:
    data = event.data
    match event.kind:
        case "play" if event.rule == "combo":
            return Bubble("MewMew! Woof!", mood="shout")
        case "play" | "tuck" | "cat":
            return _speech(view.cards[data["card"]])
        case "friends":
            return _speech(view.cards[data["cards"][-1]])
        case "call":
            return Bubble(f"{data['word']}!", mood="shout")
        case "busted":
            return Bubble("Busted!", mood="shout")
        case "block":
            return Bubble("Hero Move!", mood="shout")
        case "miss":
            return Bubble("Skipped!", mood="oops")
        case "count":
            return Bubble("Hmm…", f"counting {view.names[data['rival']]}'s cards")
        case "slap":
            return Bubble("Slap!", f"{data['ms']} ms" if "ms" in data else "")
        case "slowest":
            return Bubble("Too slow!", f"{data['ms']} ms" if "ms" in data else "", "oops")
        case "draw" if event.rule == "draw":
            return Bubble("I draw.", mood="quiet")
        case "draw" if event.rule in ("busted", "scratch-cat", "ability", "house-rule"):
            return Bubble("Oh no!", "extra cards", "oops")
    return None


def _speech(card: MewMewCard) -> Bubble:
    if card.kind != "animal":
        return Bubble(_SPECIAL_CRIES.get(card.kind, f"{card.name}!"), mood="shout")
    if card.trait == "roars":
        return Bubble("ROAR!", " · ".join(filter(None, (card.word, card.language))), "roar")
    words = " ".join(f"{word}!" for word in (card.greeting, card.word) if word)
    return Bubble(words or f"{card.name}!", card.language)
