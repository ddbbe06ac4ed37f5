"""Effects that are no attack, and the costs of abilities."""

from collections.abc import Iterable

from petlab.abilities import Phrase, prevented
from petlab.engine import Move, Steps, Zone, only
from petlab.games.petopolis import menus
from petlab.games.petopolis.abilities import COVERED, KINDS
from petlab.games.petopolis.aiming import PetUse
from petlab.games.petopolis.effects import draw_cards, lay_egg, lose_stones, reshuffle, spill_stones, win

MAX_FREE_ACTIONS = 3  # in a turn, or two cards that fetch each other could make it endless

# Cards


def draw(use: PetUse, who: Phrase, n: int) -> Steps[None]:
    """From the top of the deck."""
    for seat in (yield from use.players(who)):
        yield from draw_cards(use.state, seat, n, rule=use.citing("benefit"), cause=use.cause)


def look_and_keep(use: PetUse, n: int) -> Steps[None]:
    """The others stay on top of the deck, in their order."""
    state, seat = use.state, use.seat
    if not state.deck:
        yield from reshuffle(state, cause=use.cause)
    if not (top := tuple(state.deck[: -n - 1 : -1])):
        return
    state.show(top, state.deck, to=only(seat))
    text, cover = "{seat} looks at {cards}.", "{seat} looks at the top {count:#card}."
    use.say("look", text, seen_by=only(seat), cover=cover, cards=top, count=len(top))
    move = yield use.ask("keep", "keep one.", lambda: menus.picks(state, "keep", state.deck[-n:]))
    card = state.find(move.value, reversed(state.deck))
    state.move(card, state.deck, state.hands[seat])
    use.say("keep", "{seat} keeps {card}.", seen_by=only(seat), cover="{seat} keeps one.", card=card)


def fetch(use: PetUse, n: int, sort: str) -> Steps[None]:
    """You choose, and everyone sees. A card never fetches a copy of itself."""
    state = use.state
    for _ in range(n):
        if cards := in_trash(use, sort):
            move = yield use.ask("fetch", "take a card from the trash.", menus.picks(state, "fetch", cards))
            card = state.find(move.value, reversed(state.trash))
            state.move(card, state.trash, state.hands[use.seat])
            use.say("fetch", "{seat} takes {card} from the trash.", card=card)


def in_trash(use: PetUse, sort: str, **_: object) -> list[int]:
    cards, kinds = use.state.cards, ("skill", "defense", "mythical") if sort == "pet" else KINDS[sort]
    return [card for card in use.state.trash if cards[card].kind in kinds and cards[card].name != use.name]


def in_hand(use: PetUse, backs: Iterable[str]) -> list[int]:
    """Backs are public, so whether there is any such card is no secret."""
    return [card for card in use.state.hands[use.seat] if use.state.cards[card].back in backs]


def choose_from_hand(use: PetUse, verb: str, prompt: str, backs: Iterable[str]) -> Steps[int]:
    move: Move = yield use.ask(verb, prompt, lambda: menus.picks(use.state, verb, in_hand(use, backs)))
    return use.state.find(move.value, use.state.hands[use.seat])


def discard_your_own(use: PetUse, n: int, sort: str = "") -> Steps[None]:
    """You choose which."""
    state, seat = use.state, use.seat
    for _ in range(min(n, len(state.hands[seat]))):
        if not (yield from prevented(state, "discard", seat, use.cause)) and in_hand(use, COVERED[sort]):
            card = yield from choose_from_hand(use, "discard", "discard a card.", COVERED[sort])
            state.move(card, state.hands[seat], state.trash)
            use.say("discard", "{seat} discards {cards}.", cards=(card,))


def lay(use: PetUse, n: int) -> Steps[None]:
    """A pet or mythical of your choice, without an action."""
    for _ in range(min(n, len(use.state.hands[use.seat]))):
        if not (yield from prevented(use.state, "lay", use.seat, use.cause)) and can_lay(use):
            pet = yield from choose_from_hand(use, "nest", "lay an egg.", ("pet", "mythical"))
            lay_egg(use.state, use.seat, pet, rule=use.citing("lay"), cause=use.cause)


def can_lay(use: PetUse, **_: object) -> bool:
    return bool(in_hand(use, ("pet", "mythical")))


def give_cards(use: PetUse, n: int, whom: Phrase) -> Steps[None]:
    """You choose which, and only the two of you see it."""
    state, seat = use.state, use.seat
    for rival in (yield from use.players(whom, others=True)):
        for _ in range(min(n, len(state.hands[seat]))):
            card = yield from choose_from_hand(use, "give", "give a card away.", COVERED[""])
            state.move(card, state.hands[seat], state.hands[rival])
            text, cover = "{seat} gives {card} to {rival}.", "{seat} gives a card to {rival}."
            use.say("give", text, seen_by=only(seat, rival), cover=cover, rival=rival, card=card)


# Stones


def gain_stones(use: PetUse, who: Phrase, n: int) -> Steps[None]:
    """Stones from a card are fresh until the turn ends."""
    for seat in (yield from use.players(who)):
        yield from _add_stones(use, seat, n)


def top_up(use: PetUse, n: int) -> Steps[None]:
    """Gain stones until you have that many."""
    return _add_stones(use, use.seat, n - use.state.all_stones(use.seat))


def can_top_up(use: PetUse, n: int) -> bool:
    """The stone that buys an extra action is spent first."""
    spent = 0 if use.state.options.top_up_before_spending else use.reserve
    return use.state.all_stones(use.seat) - spent < n


def _add_stones(use: PetUse, seat: int, count: int) -> Steps[None]:
    state = use.state
    if not (yield from prevented(state, "stones", seat, use.cause, count=count)):
        state.fresh_stones[seat] += count
        gained = use.say("stones", "{seat} gains {count:#stone}.", rule="gain-stones", seat=seat, count=count)
        spill_stones(state, cause=gained)


def give_stones(use: PetUse, n: int, whom: Phrase) -> Steps[None]:
    """As many as you have. They arrive fresh."""
    for rival in (yield from use.players(whom, others=True)):
        if count := lose_stones(use.state, use.seat, n):
            use.state.fresh_stones[rival] += count
            given = use.say("give", "{seat} gives {count:#stone} to {rival}.", rival=rival, count=count)
            spill_stones(use.state, cause=given)


# Turns


def take_extra_actions(use: PetUse, n: int) -> None:
    """They cost no stone. Only in your own turn, after an action, and three in a turn at most."""
    count = min(n, MAX_FREE_ACTIONS - use.state.free_actions_got)
    use.state.free_actions += count
    use.state.free_actions_got += count
    use.say("free action", "{seat} gets {count:#free action}.", count=count)


def can_take_extra_actions(use: PetUse, n: int) -> bool:
    return use.seat == use.state.active and use.state.free_actions_got < MAX_FREE_ACTIONS


def skip_turn(use: PetUse, who: Phrase) -> Steps[None]:
    """It is no attack. Skips do not add up."""
    for seat in (yield from use.players(who)):
        use.state.skipping |= {seat}
        use.say("skip turn", "{rival} will miss their next turn.", rival=seat)


def take_another_turn(use: PetUse) -> None:
    """Straight after this one. Only in your own turn."""
    use.state.goes_again = True
    use.say("another turn", "{seat} will take another turn.")


def win_the_game(use: PetUse) -> Steps[None]:
    """At once."""
    text = f"{{seat}} wins by {use.power.mention}!"
    return win(use.state, use.seat, "ability", text, rule=use.citing("ability"), cause=use.cause, **use.named)


# Costs, and what a pet does to itself


def pay_stones(use: PetUse, n: int, stones: bool) -> Steps[None]:
    """Only stones from an earlier turn can pay."""
    state = use.state
    if not (yield from prevented(state, "pay", use.seat, use.cause, count=n)):
        state.stones[use.seat] = max(state.stones[use.seat] - n, 0)
        price = "a stone" if n == 1 else f"{n} stones"
        use.say("pay", f"{{seat}} pays {price} for {use.power.mention}.", rule="cost", **use.named)


def is_in_play(use: PetUse) -> bool:
    return use.card in use.state.pets[use.seat]


def nap(use: PetUse) -> Steps[None]:
    """The pet turns back into an egg."""
    return _leave(use, "nap", use.state.eggs[use.seat], "{seat}'s {card} naps: it is an egg again.")


def trash_itself(use: PetUse) -> Steps[None]:
    """The pet goes to the trash."""
    return _leave(use, "trash", use.state.trash, "{rival}'s {card} is trashed.")


def return_itself(use: PetUse) -> Steps[None]:
    """The pet goes back to your hand."""
    return _leave(use, "return", use.state.hands[use.seat], "{seat}'s {card} goes back to hand.")


def _leave(use: PetUse, kind: str, zone: Zone, text: str) -> Steps[None]:
    state, pet = use.state, use.card
    if (
        not (yield from prevented(state, kind, use.seat, use.cause, card=pet))
        and pet is not None
        and is_in_play(use)
    ):
        state.move(pet, state.pets[use.seat], zone)
        use.say(kind, text, rule="cost" if kind == "nap" else "ability", rival=use.seat, card=pet)
