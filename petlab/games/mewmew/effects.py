"""What the effects of a sentence do. The first line of each docstring is the word's help."""

from collections.abc import Sequence
from functools import partial

from petlab.abilities import Phrase, Use
from petlab.engine import Move, Steps, only
from petlab.games.mewmew import menus
from petlab.games.mewmew.beating import ELEMENTS, LEAD, OPEN_PILE, Challenge
from petlab.games.mewmew.calls import finish_play
from petlab.games.mewmew.chaos import swap_hands
from petlab.games.mewmew.passives import protector
from petlab.games.mewmew.state import MewMew


class MewUse(Use):
    """A use of an ability in MewMew Woof."""

    state: MewMew

    @property
    def rule(self) -> str:
        return self.citing("ability")

    def order(self) -> Sequence[int]:
        return (self.seat, *self.state.onward_from(self.seat))

    def is_spared(self, seat: int, fate: str) -> bool:
        guard = protector(self.state, seat, fate) if seat != self.seat else None
        if guard:
            text = "{seat} cannot be {fate}, thanks to {guard}."
            self.say("spared", text, rule="ability-passive", seat=seat, fate=fate, guard=guard.name)
        return guard is not None


def use_ability(state: MewMew, seat: int, card: int, cause: int) -> Steps[None]:
    """A card that has just been played does what its sentence says, if it can."""
    power = state.variant.abilities.by_card[card]
    if power.ability.is_action:
        use = MewUse(state, seat, power, cause=cause)
        if hindrance := use.hindrance():
            use.stay_silent(hindrance)
        else:
            yield from use.carry_out()


def has_a_rival(use: MewUse, who: Phrase, n: int = 1) -> bool:
    return any(seat != use.seat for seat in who(use).seats)


# The order of play


def skip(use: MewUse, who: Phrase) -> Steps[None]:
    """A missed turn counts towards the reset, so with two players you lead afresh."""
    for seat in (yield from use.players(who)):
        if not use.is_spared(seat, "skipped"):
            use.state.skipping |= {seat}
            use.say("skipped", "{rival} will miss a turn.", rival=seat)


def reverse(use: MewUse) -> None:
    """Unlike a Stampede, it calls for no element."""
    state = use.state
    is_passed_on = state.challenge != LEAD and state.next_seat == state.after(state.active)
    state.direction = -state.direction
    if is_passed_on:
        state.next_seat = state.after(state.active)
    use.say("reverse", "Play turns around.")


def take_the_lead(use: MewUse) -> None:
    """The Sanctuary is cleared, and the next turn is yours."""
    use.state.new_round(use.seat, rule=use.rule, cause=use.cause)


def can_go_again(use: MewUse) -> bool:
    return use.state.active == use.seat != use.state.next_seat


def go_again(use: MewUse) -> None:
    """Only once you have played or drawn in your own turn. You must beat the top card, even your own."""
    state = use.state
    state.next_seat, state.failures = use.seat, max(state.failures - 1, 0)
    use.say("again", "{seat} goes again.")


def win(use: MewUse) -> None:
    """At once, and with no Woof."""
    text = "{seat} wins by " + use.power.mention + "!"
    use.state.end([use.seat], "ability", text=text, rule=use.rule, cause=use.cause, **use.named)


# What must be played


def call_for(use: MewUse, element: str) -> Steps[None]:
    """As after a Stampede, any rank will do."""
    if not element:
        moves = [Move("element", "call for {value}", value=one.title()) for one in ELEMENTS]
        element = (yield use.ask("element", "which element must come next?", moves)).value
    (lock,) = [one for one in ELEMENTS if one == element.lower()]
    use.state.challenge = Challenge("stampede-lock", element=lock)
    use.say("lock", "The next card must be {element}.", element=element)


def open_the_pile(use: MewUse) -> None:
    """There is no rank or element to beat."""
    use.state.challenge = OPEN_PILE
    use.say("open", "Any card may be played next.")


# Hands


def draw(use: MewUse, who: Phrase, n: int) -> Steps[None]:
    """From the Wild. It costs no turn."""
    for seat in (yield from use.players(who)):
        if not use.is_spared(seat, "made to draw"):
            use.state.draw_cards(seat, n, rule=use.rule, cause=use.cause)


def discard(use: MewUse, who: Phrase, n: int) -> Steps[None]:
    """Each picks their own, face up. Calls are due as usual, and an empty hand wins."""
    state = use.state
    for seat in (yield from use.players(who)):
        hand = state.hands[seat]
        for _ in range(min(n, len(hand))):
            moves = partial(menus.cards_to, "discard", state, seat)
            card = state.find((yield use.ask("discard", "discard a card.", moves, seat=seat)).card, hand)
            state.move(card, hand, state.cleared)
            use.say("discard", "{seat} discards {card}.", seat=seat, card=card)
        yield from _recount(use, seat)


def give(use: MewUse, who: Phrase, n: int) -> Steps[None]:
    """You pick them, and only the two of you see them."""
    state, hand = use.state, use.state.hands[use.seat]
    for rival in (yield from use.players(who, others=True)):
        for _ in range(min(n, len(hand))):
            moves = partial(menus.cards_to, "give", state, use.seat)
            move = yield use.ask("give", "pick a card for {rival}.", moves, rival=rival)
            _hand_over(use, state.find(move.card, hand), use.seat, rival)
    yield from _recount(use, use.seat)


def take(use: MewUse, who: Phrase, n: int) -> Steps[None]:
    """Unseen. A rival whose last card you take goes out."""
    state = use.state
    for rival in (yield from use.players(who, others=True)):
        for _ in range(min(n, len(state.hands[rival]))):
            _hand_over(use, state.pick_blind("ability", state.hands[rival]), rival, use.seat)
        yield from _recount(use, rival)


def _hand_over(use: MewUse, card: int, giver: int, taker: int) -> None:
    state = use.state
    state.move(card, state.hands[giver], state.hands[taker])
    state.calls.pop(taker, None)
    use.say(
        "gift",
        "{gift:card} goes from {seat} to {rival}.",
        seat=giver,
        seen_by=only(giver, taker),
        cover="A card goes from {seat} to {rival}.",
        gift=card,
        rival=taker,
    )


def _recount(use: MewUse, seat: int) -> Steps[None]:
    """A hand that has shrunk may owe a call."""
    use.state.calls.pop(seat, None)
    return finish_play(use.state, seat, cause=use.cause)


def swap_targets(use: MewUse, who: Phrase) -> list[int]:
    return [seat for seat in menus.crossing_targets(use.state, use.seat) if seat in who(use).seats]


def swap(use: MewUse, who: Phrase) -> Steps[None]:
    """With one rival, and never with one who has called MewMew."""
    for rival in (yield from use.one_of(swap_targets(use, who))):
        swap_hands(use.state, use.seat, rival, rule=use.rule, cause=use.cause)


def look(use: MewUse, who: Phrase) -> Steps[None]:
    """Only you see it."""
    for rival in (yield from use.players(who, others=True)):
        hand = use.state.hands[rival]
        use.state.show(hand, hand, only(use.seat))
        use.say("peek", "{seat} looks at {rival}'s hand.", rival=rival)
