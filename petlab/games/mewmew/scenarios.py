"""Positions of MewMew Woof: how one is described, and those that are worth a name."""

from contextlib import suppress
from typing import Annotated

from pydantic import Field

from petlab.engine import Description, Part, Position, Scenario, SetupError
from petlab.engine.positions import RESHUFFLED, names_in, next_cards
from petlab.games.mewmew.beating import LEAD, OPEN_PILE, Challenge, best_friend, set_by
from petlab.games.mewmew.cards import MewMewCard
from petlab.games.mewmew.state import LUCK, Call, MewMew

Names = Annotated[list[str], Field(max_length=240)]


def _stays(card: MewMewCard) -> bool:
    return card.played_as is not None and not card.played_as.is_action


class MewMewPosition(Position):
    """The starting seat's turn is about to begin, and the seat before it made the last play."""

    hands: list[Names] = Field(
        default=[], title="Hand", description="The cards in each hand. Further seats are dealt theirs."
    )
    sanctuary: Names = Field(
        default=[],
        description="The last play: an animal, a Stampede, a Shield or Woof and its animals, "
        "or an Elephant and the Mouse that toppled it.",
    )
    in_play: Annotated[list[Names], Part(holds=_stays)] = Field(
        default=[], description="Each seat's specials that have a trigger or a passive."
    )
    cleared: Names = Field(default=[], description="The cards of earlier rounds.")
    top: Names = Field(
        default=[], title="Top of the Wild", description="The next cards to be drawn, the first one first."
    )
    clockwise: bool = Field(default=True, description="The direction of play.")
    called: Annotated[list[int], Part(seats=True)] = Field(
        default=[], title="Has called MewMew", description="The seats with one card that have called MewMew."
    )
    draws: int = Field(
        default=0,
        ge=0,
        le=20,
        title="Draws since",
        description="How many seats have drawn since the last play.",
    )

    def seats(self) -> int:
        return max(len(self.hands), len(self.in_play))


def arrange(state: MewMew, position: MewMewPosition) -> None:
    state.shuffle(state.wild)
    described = [(position.sanctuary, state.sanctuary), (position.cleared, state.cleared)]
    described += zip(position.in_play, state.in_play, strict=False)
    for names, zone in [*zip(position.hands, state.hands, strict=False), *described]:
        for name in names:
            state.place(name, state.wild, zone)
    if strays := [card for zone in state.in_play for card in zone if not _stays(state.cards[card])]:
        raise SetupError(f"{state.cards[strays[0]].name} has no trigger or passive, so it cannot be in play.")
    state.stack(state.wild, position.top)
    for hand in state.hands[len(position.hands) :]:
        if len(state.wild) - len(position.top) < state.options.hand_size:
            raise SetupError("Too few cards are left to deal the hands that the scenario does not describe.")
        for card in state.wild[: state.options.hand_size]:
            state.move(card, state.wild, hand)

    state.opened, state.direction = True, 1 if position.clockwise else -1
    state.challenge = _challenge([state.cards[card] for card in state.sanctuary])
    state.showing = len(state.sanctuary) - (state.challenge.rule == "after-mouse")
    state.failures = position.draws
    if state.sanctuary:
        if position.draws >= state.players - 1:
            raise SetupError("Once every rival has had to draw, the Sanctuary is cleared.")
        state.last_player = state.onward_from(state.next_seat)[-1 - position.draws]
    for seat, hand in enumerate(state.hands):
        if not hand:
            raise SetupError(f"{state.wording.seats[seat]} has no cards, and so has won already.")
        if len(hand) == 1:
            made = seat in position.called or state.options.calls == "auto"
            state.calls[seat] = Call("MewMew", None, state.roll("calls", LUCK), made, exposed=False)
    if any(seat not in state.calls for seat in position.called):
        raise SetupError("Only a seat with exactly one card can have called MewMew.")


def _challenge(play: list[MewMewCard]) -> Challenge:
    if play and play[-1].kind == "special":  # it leaves the same card to beat
        return _challenge(play[:-1]) if play[1:] else OPEN_PILE
    match [card.kind for card in play]:
        case []:
            return LEAD
        case ["animal"]:
            return set_by(play[0], "stronger")
        case ["animal", "animal"] if (play[0].trait, play[1].trait) == ("giant", "tiny"):
            return Challenge("after-mouse", play[1].rank)
        case ["stampede"]:
            return Challenge("stampede-lock", element=play[0].element)
        case ["shield"] | ["woof"]:
            return OPEN_PILE
        case ["shield", "animal"]:
            return set_by(play[1], "tuck-beat")
        case ["woof", *kinds] if set(kinds) == {"animal"} and len({card.element for card in play[1:]}) == 1:
            return set_by(best_friend(play[1:]), "woof-beat")
    raise SetupError(
        "The Sanctuary of a scenario is one play: an animal, a Stampede, a Shield and its animal, "
        "a Woof and friends of one element, or an Elephant and the Mouse on it."
    )


def _is_called_for(state: MewMew, play: list[MewMewCard]) -> bool:
    """Whether an ability has changed what must be played."""
    with suppress(SetupError):
        return _challenge(play) != state.challenge
    return False


def describe(state: MewMew) -> Description:
    showing = state.showing + (state.challenge.rule == "after-mouse")
    buried = max(len(state.sanctuary) - showing, 0)
    play = [state.cards[card] for card in state.sanctuary[buried:]]
    parts = {
        "hands": [names_in(state, hand) for hand in state.hands],
        "sanctuary": names_in(state, state.sanctuary[buried:]),
        "cleared": names_in(state, [*state.cleared, *state.sanctuary[:buried]]),
        "top": next_cards(state, state.wild),
        "clockwise": state.direction == 1,
        "called": [seat for seat, call in state.calls.items() if call.made and len(state.hands[seat]) == 1],
        "draws": state.failures if state.sanctuary else 0,
    }
    if any(state.in_play):
        parts["in_play"] = [names_in(state, zone) for zone in state.in_play]
    slipped = any(call.exposed and not call.made for call in state.calls.values())
    lost = ["It is too late to call Busted on a missed call."] * slipped
    lost += ["Nobody is about to miss a turn."] * bool(state.skipping)
    lost += ["Only the last play says what must come next."] * _is_called_for(state, play)
    return Description(parts, (RESHUFFLED, *lost))


SCENARIOS = (
    Scenario(
        "mouse-and-elephant",
        "The Mouse and the Elephant",
        "Nothing is bigger than an Elephant, but the smallest animal sends it running.",
        {
            "hands": [
                ["Tree Mouse", "Energy Tiger", "Fire Fox"],
                ["Energy Mouse", "Tree Rabbit", "Water Bear"],
            ],
            "sanctuary": ["Energy Elephant"],
        },
        ending=["play Tree Mouse", "play Tree Rabbit"],
    ),
    Scenario(
        "stampede",
        "A Stampede turns the table",
        "B's Stampede sends play back to A, whose little Water Mouse is suddenly the right card.",
        {
            "hands": [
                ["Tree Fox", "Water Mouse", "Fire Tiger", "Tree Cat"],
                ["Water Stampede", "Fire Rabbit", "Tree Monkey"],
                ["Energy Lion", "Fire Wolf", "Water Bear"],
            ]
        },
        moves=["play Tree Fox"],
        ending=["play Water Stampede", "play Water Mouse"],
    ),
    Scenario(
        "trap",
        "A Trap out of turn",
        "It is A's turn, but C springs a Trap. Whoever slaps last draws two cards.",
        {
            "hands": [
                ["Fire Lion", "Tree Cat", "Water Fox"],
                ["Energy Wolf", "Fire Rabbit", "Tree Bear"],
                ["Trap", "Tree Rabbit", "Water Tiger"],
            ],
            "sanctuary": ["Tree Wolf"],
        },
        moves=["C cuts in with Trap"],
        ending=["slap", "slap", "slap"],
    ),
    Scenario(
        "hero-move",
        "The Hero Move",
        "C springs a Trap and A blocks it with a Shield. Nobody draws, and the lead goes to D.",
        {
            "hands": [
                ["Shield", "Tree Cat", "Water Fox"],
                ["Energy Wolf", "Fire Rabbit"],
                ["Trap", "Tree Rabbit", "Water Tiger"],
                ["Fire Monkey", "Energy Bear"],
            ],
            "sanctuary": ["Tree Wolf"],
        },
        moves=["C cuts in with Trap"],
        ending=["block with Shield", "slap", "slap", "slap"],
    ),
    Scenario(
        "woof-and-friends",
        "Woof and friends",
        "Woof takes three Fire animals along. B's Water Tiger is bigger, but it is not Fire.",
        {
            "hands": [
                ["Woof", "Fire Rabbit", "Fire Monkey", "Fire Bear", "Water Fox", "Tree Lion"],
                ["Water Tiger", "Fire Lion", "Tree Cat"],
            ]
        },
        ending=["play Woof", "bring Fire Rabbit", "bring Fire Monkey", "bring Fire Bear", "play Fire Lion"],
    ),
    Scenario(
        "busted",
        "Busted!",
        "A is down to one card and has not said MewMew. Will B notice before the next card?",
        {"hands": [["Tree Fox", "Energy Tiger"], ["Fire Wolf", "Water Cat", "Tree Rabbit"]]},
        moves=["play Tree Fox"],
        ending=["B calls Busted on A"],
    ),
    Scenario(
        "combo",
        "MewMew! Woof!",
        "A has the most cards and faces an Elephant, but two Cats and a Woof win on the spot.",
        {
            "hands": [
                ["Tree Cat", "Water Cat", "Woof", "Fire Rabbit", "Tree Fox"],
                ["Fire Wolf", "Water Lion"],
            ],
            "sanctuary": ["Fire Elephant"],
        },
        ending=["play two Cats and Woof"],
    ),
    Scenario(
        "chaos",
        "A Scratch, then a Crossing",
        "A's Cat scratches C and wins the lead. Then A trades a poor hand for B's good one.",
        {
            "hands": [
                ["Scratch", "Fire Cat", "Great Crossing", "Tree Rabbit", "Fire Rabbit", "Tree Monkey"],
                ["Energy Tiger", "Water Lion"],
                ["Water Fox", "Energy Bear"],
            ],
            "sanctuary": ["Tree Elephant"],
        },
        ending=["play Scratch with Fire Cat", "play Great Crossing", "swap hands with B"],
        options={"special_edition": True},
    ),
)
