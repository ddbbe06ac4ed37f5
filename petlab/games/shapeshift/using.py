"""How an ability is played in Shapeshift: each effect is aimed, may meet a Shield, and is then done."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from petlab.abilities import Hindrance, Phrase, Players, Use
from petlab.abilities.common import A_RIVAL, ANYONE, YOU
from petlab.abilities.shape import Run
from petlab.engine import Dialogue, Move, Steps, Zone
from petlab.games.shapeshift.changes import check_limits
from petlab.games.shapeshift.slots import LASTING
from petlab.games.shapeshift.state import Shapeshift

# The moves that aim a card, in the order that they were made. There are none if it has nothing to aim at.
Aim = tuple[Move, ...]

# These moves name a player without choosing them as a target.
NOT_TARGETS = ("attach", "alone", "give", "start")


def targets(aim: Aim) -> tuple[int, ...]:
    """The players that a card has chosen, and whose Shields can stop it."""
    chosen: tuple[int, ...] = ()
    for move in aim:
        if move.rival is not None and move.verb not in NOT_TARGETS:
            chosen += (move.rival,)
    return chosen


def shields_stop(state: Shapeshift, chosen: Iterable[int], stopped: int | str, cause: int) -> bool:
    """One Shield among the targets stops all of a card or an ability, and each target's Shield is used up."""
    is_stopped, is_discarded = False, stopped in state.playing
    for seat in chosen:
        shield = state.gear_of(seat, "shield")
        if shield is not None:
            if isinstance(stopped, int) and is_discarded and not is_stopped:
                state.move(stopped, state.playing, state.discard)
            state.move(shield, state.gear[seat], state.discard)
            what = "{stopped:card}" if isinstance(stopped, int) else "{stopped}"
            text = f"{{seat}}'s {{card}} stops {what}, and {'both are' if is_discarded else 'is'} discarded."
            state.emit("block", seat, text, rule="shield", cause=cause, card=shield, stopped=stopped)
            is_stopped = True
    return is_stopped


@dataclass(frozen=True, slots=True)
class Effect:
    """The meaning of a word. `aim` chooses among the players whom its `who` and its `reaches` allow."""

    keyword: str
    does: Callable[..., Steps[None] | None]
    aim: Callable[["ShapeUse", Sequence[int]], Dialogue[Aim]] | None = None
    reaches: Callable[..., object] | None = None

    def __call__(self, use: "ShapeUse", who: Phrase | None = None, **gaps: Any) -> Iterable[Any]:
        if use.is_aimed or (self.aim is None and not use.is_over):
            use.is_aimed = False
            return self.does(use, **gaps) or ()
        return self._aim_and_do(use, who, gaps)

    def _aim_and_do(self, use: "ShapeUse", who: Phrase | None, gaps: dict[str, Any]) -> Steps[None]:
        """No Shield stops what reaches the whole table, or what you do to yourself."""
        seats, each = self.reach(use, who, **gaps)
        for among in [[seat] for seat in seats] if each else [seats] * bool(seats):
            if use.is_over or self.aim is None:
                return
            use.aim = yield from self.aim(use, among)
            if each or (who and who.word is YOU) or not use.meets_a_shield():
                yield from self.does(use, **gaps) or ()

    def reach(self, use: "ShapeUse", who: Phrase | None = None, **gaps: Any) -> Players:
        """Nothing touches a player who is out."""
        seats, each = who(use) if who else (use.state.living, False)
        seats = [seat for seat in use.state.living if seat in seats] if not each else seats
        if self.reaches:
            seats = [seat for seat in seats if self.reaches(use, seat, **gaps)]
        return Players(seats, each)


def keyword_of(effect: Phrase) -> str:
    """Empty for a word that was added in Python."""
    return effect.word.meaning.keyword if isinstance(effect.word.meaning, Effect) else ""


class ShapeUse(Use):
    """A use of an ability in Shapeshift."""

    state: Shapeshift
    played: int | None = None  # the card, if it has just been played from the hand
    aim: Aim = ()  # of the effect under way
    is_aimed = False  # its first effect was aimed before the card went down
    is_stopped = False  # by a Shield

    def order(self) -> Sequence[int]:
        return self.state.living_from(self.seat)

    @property
    def targets(self) -> tuple[int, ...]:
        return targets(self.aim)

    @property
    def is_over(self) -> bool:
        return self.is_stopped or self.seat in self.state.exits

    @property
    def its_card(self) -> int | None:
        return self.card if self.played is None else self.played

    @property
    def is_open_choice(self) -> bool:
        """Whether the effect may go to anyone, or any rival, and so asks even if just one is left."""
        who = self.effect.values.get("who")
        return who is None or who.word in (ANYONE, A_RIVAL)

    def lies_in(self) -> Zone | None:
        """Where its card is, if that is an action which is free to become a Shield or the like."""
        state, card = self.state, self.its_card
        if card is None or state.slot_of[card]:
            return None
        if card in state.playing:
            return state.playing
        own = state.gear[self.seat]
        return own if card in own and state.serves[card] == LASTING else None

    def stay(self, seat: int, serves: str) -> None:
        """Its card goes in front of a player, if it is free to."""
        if (source := self.lies_in()) is not None and self.its_card is not None:
            self.state.put_aside(self.its_card, source, seat, serves)

    def question(self, kind: str, seat: int, prompt: str, moves: Any, rule: str, **fields: Any) -> Any:
        """`{card}` is the card or the house rule. Unless the step is all that a card does, it is quoted."""
        if self.power.house or not self.power.sole_effect:
            prompt, fields["step"] = (
                prompt.replace("{card}", self.power.mention) + " ({step})",
                str(self.effect),
            )
        return self.state.ask(kind, seat, prompt, moves, rule=self.citing(rule), **self.named, **fields)

    def aim_first(self) -> Dialogue[None]:
        """A card that is sure to open with an effect that has a target is aimed before anyone sees it."""
        opening, ability = self.power.opening, self.power.ability
        effect = opening.word.meaning if opening and ability.is_action else None
        if opening and isinstance(effect, Effect) and effect.aim and not (ability.cost or ability.limit):
            seats, each = effect.reach(self, **opening.values)
            if seats and not each and opening.values.get("who", opening).word is not YOU:
                self.effect, self.is_aimed = opening, True
                self.aim = yield from effect.aim(self, seats)

    def is_ready(self) -> bool:
        return self.is_aimed

    def meets_a_shield(self) -> bool:
        stopped = self.name if self.its_card is None else self.its_card
        self.is_stopped = shields_stop(self.state, self.targets, stopped, cause=self.cause)
        return self.is_stopped

    def take(self, steps: Run) -> Steps[None]:
        for step in steps:
            if not self.is_over:
                yield from super().take((step,))

    def why_silent(self) -> Hindrance | None:
        return Hindrance("frozen", "its owner is out") if self.is_over else super().why_silent()

    def carry_out(self) -> Iterable[Any]:
        return self._then_check_limits() if self.power.ability.trigger else super().carry_out()

    def _then_check_limits(self) -> Steps[None]:
        """Unless it came halfway through a card, which will check them when it is done."""
        yield from super().carry_out()
        if not self.state.playing:
            check_limits(self.state, cause=self.cause)
