"""Positions of Shapeshift: how one is described, and those that are worth a name."""

from typing import Annotated

from pydantic import Field

from petlab.engine import Description, Part, Position, Scenario, SetupError, only
from petlab.engine.positions import RESHUFFLED, names_in, next_cards
from petlab.games.shapeshift.cards import ALIASES, PARTS
from petlab.games.shapeshift.changes import find_form_a_host, put_on
from petlab.games.shapeshift.slots import LASTING
from petlab.games.shapeshift.state import Exit, Shapeshift
from petlab.games.shapeshift.using import keyword_of

Names = Annotated[list[str], Field(max_length=40)]


class ShapeshiftPosition(Position):
    """The starting seat's turn is about to begin, so it will draw a card. Lists of lists go by seat."""

    hand: Annotated[Names, Part(when=lambda options: options.shared_hand)] = Field(
        default=[], title="Shared hand", description="The shared hand."
    )
    hands: Annotated[list[Names], Part(when=lambda options: not options.shared_hand)] = Field(
        default=[], title="Hand", description="Each seat's own hand, if the hand is not shared."
    )
    changes: Annotated[list[Names], Part(holds=lambda card: bool(card.slot))] = Field(
        default=[], description="Each seat's changes, oldest first. A seat at its limit is already out."
    )
    attached: Annotated[
        list[dict[str, str]], Part(holds=lambda card: card.slot in ("form", "material"), among="changes")
    ] = Field(default=[], description="For each seat, what its form and material are attached to.")
    gear: Annotated[list[Names], Part(holds=lambda card: bool(card.stays_as))] = Field(
        default=[], description="Each seat's Safety nets, Shield and Mirror."
    )
    reflects: Annotated[list[int | None], Part(seats=True)] = Field(
        default=[], title="Mirror copies", description="For each seat with a Mirror, whom it copies."
    )
    out: Annotated[list[int], Part(seats=True)] = Field(
        default=[], title="Is out", description="The seats that are out, however few changes they have."
    )
    discard: list[str] = Field(default=[], description="The discard pile, its top card last.")
    top: list[str] = Field(
        default=[], title="Top of the deck", description="The next cards to be drawn, the first one first."
    )

    def seats(self) -> int:
        return max(len(self.hands), len(self.changes), len(self.attached), len(self.gear), len(self.reflects))


def arrange(state: Shapeshift, position: ShapeshiftPosition) -> None:
    state.shuffle(state.deck)
    shared = state.options.shared_hand
    if position.hands if shared else position.hand:
        raise SetupError("Describe the shared hand with `hand`, or give `hands` and shared_hand=False.")
    for names, hand in zip([position.hand] if shared else position.hands, state.hands, strict=False):
        for name in names:
            state.place(_spelled(state, name), state.deck, hand)
    if shared:
        state.hand_over(state.hands[0], only(state.next_seat))
    for seat, names in enumerate(position.changes):
        for name in names:
            _place_change(state, seat, _spelled(state, name))
    for seat, hosts in enumerate(position.attached):
        for guest, host in hosts.items():
            _attach(state, seat, _spelled(state, guest), _spelled(state, host))
    for seat, names in enumerate(position.gear):
        for name in names:
            _place_gear(state, seat, name)
    for seat in range(state.players):
        find_form_a_host(state, seat)
        _aim_mirror(state, seat, position.reflects[seat] if seat < len(position.reflects) else None)
    for name in position.discard:
        state.place(_spelled(state, name), state.deck, state.discard)
    state.stack(state.deck, [_spelled(state, name) for name in position.top])
    _put_out(state, position.out)


def _spelled(state: Shapeshift, name: str) -> str:
    deck = state.variant.deck
    return deck[name if name in deck else ALIASES.get(name.strip().lower(), name)].name


def _place_change(state: Shapeshift, seat: int, name: str) -> None:
    slot = state.row(name).slot
    if not slot:
        raise SetupError(f"{name} is an action, so it cannot be among the changes.")
    if not state.fits(slot, seat):
        raise SetupError(f"{state.wording.seats[seat]} cannot have {name}: their {slot} slot is taken.")
    put_on(state, seat, state.place(name, state.deck, state.moving), state.moving)


def _attach(state: Shapeshift, seat: int, guest: str, host: str) -> None:
    changes, slot = state.changes[seat], state.row(guest).slot
    if missing := {guest, host} - set(state.names_in(changes)):
        raise SetupError(f"{state.wording.seats[seat]} has no {min(missing)} among their changes.")
    if guest == host or not (slot == "material" or (slot == "form" and state.row(host).slot in PARTS)):
        raise SetupError(f"{guest} cannot be attached to {host}.")
    state.hosts[state.find(guest, changes)] = state.find(host, changes)


def _place_gear(state: Shapeshift, seat: int, name: str) -> None:
    card = state.variant.deck[name]
    row = state.row(card.name)
    if row.stays_as == "safety net":
        effects = state.variant.abilities.by_name[row.name].ability.effects
        state.limits[seat] += next(one.values["n"] for one in effects if keyword_of(one) == "safety net")
    elif not row.stays_as:
        raise SetupError(f"{row.name} is not gear: only a Safety net, Shield or Mirror is.")
    elif row.stays_as != LASTING and state.gear_of(seat, row.stays_as) is not None:
        raise SetupError(f"{state.wording.seats[seat]} cannot have a second {row.name}.")
    state.put_aside(state.place(row.name, state.deck, state.moving), state.moving, seat, row.stays_as)


def _aim_mirror(state: Shapeshift, seat: int, copied: int | None) -> None:
    who = state.wording.seats[seat]
    if (state.gear_of(seat, "mirror") is None) != (copied is None):
        raise SetupError(
            f"{who} needs both a Mirror among their gear and a seat that it reflects, or neither."
        )
    if copied is None:
        return
    if not 0 <= copied < state.players or state.source(copied) == seat:
        raise SetupError(f"{who}'s Mirror must copy another seat, and one that does not copy {who}.")
    state.reflects[seat] = copied


def _put_out(state: Shapeshift, out: list[int]) -> None:
    if not set(out) <= set(range(state.players)):
        raise SetupError(f"The seats that are out are numbers from 0 to {state.players - 1}.")
    for seat in range(state.players):
        if seat in out or state.count(seat) >= state.limits[seat]:
            if seat == state.next_seat or seat in state.reflects or seat in state.reflects.values():
                who = state.wording.seats[seat]
                raise SetupError(
                    f"{who} {'is' if seat in out else 'has enough changes to be'} out, "
                    "so cannot start or be part of a Mirror."
                )
            state.exits[seat] = Exit(0, state.worn(seat), state.count(seat), seat)
    state.living = tuple(seat for seat in state.living if seat not in state.exits)
    if len(state.living) < 2:
        raise SetupError("Only one player is still in, so the game would be over before it began.")


def describe(state: Shapeshift) -> Description:
    seats, hands = range(state.players), [names_in(state, hand) for hand in state.hands]
    in_play = [card for zone in (*state.swift, state.playing, state.moving, state.mix) for card in zone]
    parts = {
        **({"hand": hands[0]} if state.options.shared_hand else {"hands": hands}),
        "changes": [names_in(state, changes) for changes in state.changes],
        "attached": [{worn.name: worn.host for worn in state.worn(seat) if worn.host} for seat in seats],
        "gear": [names_in(state, gear) for gear in state.gear],
        "reflects": [state.reflects.get(seat) for seat in seats],
        "discard": names_in(state, [*state.discard, *in_play]),
        "top": next_cards(state, state.deck),
        "out": list(state.exits),
    }
    return Description(
        parts, (RESHUFFLED, *["The cards that were being played are discarded."] * bool(in_play))
    )


SCENARIOS = (
    Scenario(
        "first-one-out",
        "The first one out",
        "From the author's playtest: D is a feral feline with bird wings. A horse tail is one too many.",
        {
            "hand": ["Horse tail", "Lizard legs", "Revert", "Stone", "Tiny"],
            "changes": [
                ["Bat wings"],
                ["Bird head"],
                ["Wyvern torso & arms"],
                ["Feline legs", "Bird wings", "Feral"],
            ],
            "top": ["Horse ears"],
        },
        ending=["play Horse tail", "change D"],
    ),
    Scenario(
        "bunny-eared-wolf",
        "A wolf with bunny ears",
        "The rulebook's example: Anthro under a canine tail makes B all canine, but for the bunny ears.",
        {"hand": ["Anthro", "Wood"], "changes": [[], ["Canine tail", "Bunny ears"]], "top": ["Large"]},
        moves=["play Anthro", "change B"],
        ending=["attach to B's Canine tail"],
    ),
    Scenario(
        "instant-griffin",
        "An instant griffin",
        "The rulebook's example: Feral has waited for an animal. A griffin's tail is all that it needs.",
        {"hand": ["Griffin tail", "Shield"], "changes": [["Snake hair"], ["Feral"]], "top": ["Metal"]},
        ending=["play Griffin tail", "change B"],
    ),
    Scenario(
        "shield-breaker",
        "Getting past a Shield",
        "B is one change from out, behind a Shield. A needs two plays in one turn, and has the card for it.",
        {
            "hand": ["Play 2, draw 2", "Bat wings", "Bird wings"],
            "changes": [["Lizard head", "Stone"], ["Horse legs", "Canine head", "Dragon tail", "Small"]],
            "gear": [[], ["Shield"]],
            "top": ["Plush"],
        },
        moves=["play Play 2, draw 2"],
        ending=["play Bat wings", "change B", "play Bird wings", "change B"],
    ),
    Scenario(
        "mirror-trap",
        "Two with one card",
        "B mirrors C, who is one change from out. One more change on C, and they both go.",
        {
            "hand": ["Unicorn horn", "Swap"],
            "changes": [["Feline ears"], ["Rubber"], ["Horse legs", "Taur", "Dragonfly wings", "Large"]],
            "gear": [[], ["Mirror"], []],
            "reflects": [None, 2, None],
            "top": ["Snake head"],
        },
        ending=["play Unicorn horn", "change C"],
    ),
    Scenario(
        "swift-chain",
        "Cards that play cards",
        "Swift draws Play 2, draw 2 and a Magnetic. One turn becomes five cards.",
        {
            "hand": ["Swift", "Dragon head", "Tortoise shell"],
            "changes": [["Snake legs"], ["Bird tail"], ["Demon horns", "Plastic"], []],
            "top": ["Wood", "Play 2, draw 2", "Magnetic", "Tiny", "Gender"],
        },
        moves=["play Swift"],
        ending=[
            *("play Play 2, draw 2", "play Dragon head", "change B", "play Tortoise shell", "change D"),
            *("play Magnetic", "pull to B", "give Demon horns"),
        ],
    ),
    Scenario(
        "nobody-left",
        "Nobody left",
        "The last two players each have room for no more, and everybody gets one.",
        {
            "hand": ["Everybody gets one"],
            "changes": [
                ["Bat wings", "Lizard head", "Canine legs"],
                ["Bird head", "Horse ears", "Age -5"],
                ["Dragon tail", "Anthro", "Wyvern torso & arms", "Tiny"],
                ["Feline legs", "Bird wings", "Feral", "Horse tail"],
            ],
            "top": ["Revert", "Stone", "Unicorn horn"],
        },
        moves=["play Everybody gets one"],
        ending=["hand it to A"],
    ),
)
