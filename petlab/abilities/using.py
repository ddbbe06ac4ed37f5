"""What a sentence means: an ability is paid for, and its steps are carried out one by one."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from petlab.abilities.common import YOU
from petlab.abilities.phrases import Phrase
from petlab.abilities.shape import MAX_NUMBER, Ability, Choose, Do, If, Run, worded
from petlab.engine import PASS, Dialogue, Move, Refusal, State, Steps, View, interned
from petlab.engine.variant import Variant

if TYPE_CHECKING:
    from petlab.abilities.triggers import Heard

HOUSE_RULE = "house-rule"


class Hindrance(NamedTuple):
    """The rule that keeps an ability from working, and how to say so."""

    rule: str
    why: str


class Power:
    """The ability of one row of cards, or one house rule. A game's subclass may work out more about it."""

    def __init__(self, name: str, ability: Ability, variant: Variant, house: int = 0) -> None:
        self.name, self.ability = name, ability
        self.house = house  # a house rule's number, from 1
        # How a template mentions it, and the field that fills that in.
        self.mention = "{source}" if house else "{card}"
        self.named: dict[str, Any] = {"source" if house else "card": name}
        # The effect that it is sure to begin with, and the same if that is all it does.
        first = ability.steps[0] if ability.steps else None
        is_sure = isinstance(first, Do) and not first.optional and first.for_each is None
        self.opening = ability.effects[0] if is_sure else None
        self.sole_effect = self.opening if len(ability.steps) == 1 else None


class Reader:
    """Whoever reads an ability for its owner: the rules, or a bot."""

    variant: Variant
    seat: int
    power: Power
    them: int | None = None  # who set the trigger off
    did = True  # whether the last step was carried out

    def table(self) -> View:
        """The game as it stands, without any other seat's secrets."""
        raise NotImplementedError

    @property
    def board(self) -> Any:
        return self.table().board

    @property
    def name(self) -> str:
        return self.power.name

    def order(self) -> Sequence[int]:
        """The seats that are in the game, in turn order from the owner's."""
        order = self.variant.abilities.words.order
        return order(self.board, self.seat) if order else self.variant.turn_orders[self.seat]

    def tallies(self, tally: Phrase, seats: Iterable[int]) -> dict[int, int]:
        view = self.table()
        return {seat: tally(view, seat) for seat in seats}

    def counted(self, step: Do) -> tuple[dict[str, Any], int]:
        """An effect's values, and how often it is done. "For each" multiplies its number, if it has one."""
        values = step.effect.values
        if step.for_each is None:
            return values, 1
        count = max(int(step.for_each(self)), 0)
        if count and "n" in values:
            return values | {"n": min(values["n"] * count, MAX_NUMBER)}, 1
        return values, min(count, MAX_NUMBER)


class Use(Reader):
    """One use of an ability, which every effect is given. A game's subclass may add its own rules.

    `card` is the number of the card in play that has the ability, if one does. `cause` is the event that
    the next one hangs from.
    """

    event: "Heard | None" = None  # what set the trigger off
    effect: Phrase  # the one that is being carried out

    def __init__(
        self, state: Any, seat: int, power: Power, card: int | None = None, cause: Any = None
    ) -> None:
        self.state = state
        self.variant = state.variant
        self.seat = seat
        self.power = power
        self.named = power.named
        self.card = card
        self.cause = cause

    def table(self) -> View:
        return View(self.state, None)

    @property
    def key(self) -> Hashable:
        """What limits are counted by: the copy in play; or else the player and the card or house rule."""
        return (self.seat, self.power.house or self.power.name) if self.card is None else self.card

    def citing(self, rule: str) -> str:
        """The rule for an event of this ability to cite. A house rule's events cite it as that."""
        return HOUSE_RULE if self.power.house else rule

    def say(self, kind: str, text: str, /, rule: str = "ability", **fields: Any) -> int:
        """Log what this ability did. The text may mention `{seat}`, its owner, and any field."""
        state: State[Any, Any] = self.state
        seat, rule = fields.pop("seat", self.seat), HOUSE_RULE if self.power.house else rule
        return state.emit(kind, seat, text, rule=rule, cause=self.cause, **fields)

    def players(self, who: Phrase, others: bool = False) -> Dialogue[Sequence[int]]:
        """The seats that `who` means, perhaps without the owner's. Of "a rival" and the like, one."""
        if who.word is YOU:
            return () if others else (self.seat,)
        seats, each = who(self)
        if others:
            seats = [seat for seat in seats if seat != self.seat]
        return seats if each or len(seats) < 2 else (yield from self.one_of(seats))

    def one_of(self, seats: Sequence[int]) -> Dialogue[Sequence[int]]:
        """The owner chooses whom the effect is done to, if there is a choice."""
        if len(seats) < 2:
            return seats
        step = str(self.effect)
        move = yield self.ask("whom", "{step}. Choose a player.", [_pick(seat) for seat in seats], step=step)
        return (move.target,)

    def ask(self, kind: str, prompt: str, moves: Any, /, **fields: Any) -> Any:
        """A question to the owner, headed by the card's name."""
        prompt = f"{'By {source}' if self.power.house else '{card}'}: {prompt}"
        seat = fields.pop("seat", self.seat)
        return self.state.ask(kind, seat, prompt, moves, rule=self.citing("ability"), **self.named, **fields)

    # Whether it works

    def hindrance(self) -> Hindrance | None:
        """Why the ability cannot be used now, if it cannot."""
        ability = self.power.ability
        if ability.limit and self.state.listener.has_used(self):
            return Hindrance("ability-limit", f"it works only once per {ability.limit}")
        if ability.cost and (unpaid := self.why_unpaid(ability.cost)):
            return unpaid
        if (effect := self.power.sole_effect) is None:
            return None if self.can(ability.steps) else self.why_idle()
        return None if effect.word.can is None or effect.word.can(self, **effect.values) else self.why_idle()

    def why_unpaid(self, cost: Phrase) -> Hindrance | None:
        if cost.word.can is None or cost.word.can(self, **cost.values):
            return None
        return Hindrance("ability-cost", f"its cost cannot be paid ({cost})")

    def why_idle(self) -> Hindrance:
        first = self.power.ability.steps[0]
        if isinstance(first, If) and not first.otherwise and not first.condition(self):
            return Hindrance("ability", f"it works only if {first.condition}")
        return Hindrance("ability-skip", "it has nothing to act on")

    def can(self, steps: Run) -> bool:
        """Whether any of those steps would do something."""
        for step in steps:
            if isinstance(step, Do):
                values, times = self.counted(step)
                can = step.effect.word.can
                if times and (can is None or can(self, **values)):
                    return True
            elif isinstance(step, If):
                if self.can(step.then if step.condition(self) else step.otherwise):
                    return True
            elif any(map(self.can, step.options)):
                return True
        return False

    # Doing it

    def carry_out(self) -> Iterable[Any]:
        """What to `yield from` to play an ability that has no `hindrance`."""
        effect = self.power.sole_effect
        if effect is None or self.state.listener or self.power.ability.cost:
            return self._pay_and_take_steps()
        self.effect = effect  # most cards are one effect, and nothing can come between
        return effect.word.meaning(self, **effect.values) or ()

    def _pay_and_take_steps(self) -> Steps[None]:
        """What each step sets off comes before the next."""
        ability, listener = self.power.ability, self.state.listener
        if ability.limit:
            listener.note_use(self)
        if ability.cost:
            yield from ability.cost(self) or ()
        if listener:
            yield from listener.settle(self.state)
        yield from self.take(ability.steps)

    def take(self, steps: Run) -> Steps[None]:
        for step in steps:
            if isinstance(step, Do):
                yield from self._do(step)
            elif isinstance(step, If):
                yield from self._branch(step)
            else:
                yield from self._choose(step)

    def is_ready(self) -> bool:
        """Whether the next effect is known to have something to act on."""
        return False

    def _do(self, step: Do) -> Steps[None]:
        if not (self.is_ready() or self.can((step,))):
            self.skip(f"there is nothing to act on for “{step}”")
            return
        if step.optional and (yield from self._declines(step)):
            return
        self.effect = step.effect
        values, times = self.counted(step)
        word, listener = step.effect.word, self.state.listener
        for done in range(times):
            if done and word.can and not word.can(self, **values):
                break
            yield from word.meaning(self, **values) or ()
            if listener:
                yield from listener.settle(self.state)
        self.did = True

    def _declines(self, step: Do) -> Steps[bool]:
        deed = worded((Do(step.effect, step.for_each),))
        move = yield self.ask("may", "{step}.", [_option(deed), PASS], step=str(step))
        if move.verb == "pass":
            self.did = False
            self.say("skip", "{seat} passes on “{step}”.", step=deed)
        return bool(move.verb == "pass")

    def _branch(self, step: If) -> Steps[None]:
        if step.condition(self):
            yield from self.take(step.then)
        elif step.otherwise:
            yield from self.take(step.otherwise)
        else:
            self.skip(f"it needs “{step.condition}” to be so")

    def _choose(self, step: Choose) -> Steps[None]:
        offered = {_option(worded(option)): option for option in step.options if self.can(option)}
        if not offered:
            self.skip("none of its choices has anything to act on")
            return
        move = next(iter(offered))
        if len(offered) > 1:
            idle = [_option(worded(option)) for option in step.options if option not in offered.values()]
            refusals = [Refusal(one, "ability-skip", "That has nothing to act on.") for one in idle]
            move = yield self.ask("choose", "choose one.", list(offered), refused=lambda: refusals)
        self.say("choose", "{seat} chooses: {step}.", step=move.value)
        yield from self.take(offered[move.noting(None)])

    def skip(self, why: str) -> None:
        self.did = False
        text = f"{{seat}}'s {self.power.mention} skips a step: {{why}}."
        self.say("skip", text, rule="ability-skip", why=why, **self.named)

    # As a trigger

    @property
    def kind(self) -> str:
        """The kind of event that announces it."""
        return "house rule" if self.power.house else "react"

    def why_silent(self) -> Hindrance | None:
        """Why the trigger cannot fire, if it cannot. The rule that ends every chain comes first."""
        cut_off: Hindrance | None = self.state.listener.why_cut_off(self.key)
        return cut_off or self.hindrance()

    def offer(self, moves: list[Move]) -> Any:
        """Ask which of the owner's waiting triggers goes next. This one is the first of them."""
        if len(moves) == 2 and moves[1] == PASS:
            return self.ask("react", "{sentence} Use it?", moves, sentence=str(self.power.ability))
        return self.state.ask("react", self.seat, "Which ability goes next?", moves, rule="ability-trigger")

    def prepare(self) -> Iterable[Any]:
        """A dialogue for what is chosen together with the trigger, unseen. It must change no state."""
        return ()

    def announce(self, among_several: bool = False) -> int:
        """Log that the ability is set off. What it does hangs from this event."""
        if self.power.house:
            return self.say(
                "house rule", "House rule, for {seat}: {sentence}", sentence=str(self.power.ability)
            )
        return self.say("react", "{seat}'s {card} reacts.", rule="ability-trigger", card=self.name)

    def decline(self, rule: str = "ability-trigger") -> None:
        self.say("decline", "{seat} chooses not to use {card}.", rule=rule, card=self.name)

    def stay_silent(self, hindrance: Hindrance) -> None:
        text = f"{{seat}}'s {self.power.mention} stays silent: {{why}}."
        rule = hindrance.rule if hindrance.rule == "ability-chain" else self.citing(hindrance.rule)
        self.state.emit(
            "silent", self.seat, text, rule=rule, cause=self.cause, why=hindrance.why, **self.named
        )


@interned
def _option(words: str) -> Move:
    return Move("do", "{value}", value=words)


@interned
def _pick(seat: int) -> Move:
    return Move("pick", "choose {rival}", rival=seat)
