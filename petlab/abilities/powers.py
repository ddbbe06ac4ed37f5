"""The abilities of one variant, worked out once: its cards' and its house rules', and which are in force."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from petlab.abilities.advice import SentenceError
from petlab.abilities.phrases import Name
from petlab.abilities.triggers import Heard, Listener, settle
from petlab.abilities.using import Power, Use
from petlab.engine import SetupError, Steps, View
from petlab.engine.errors import unknown
from petlab.engine.variant import Variant

if TYPE_CHECKING:
    from petlab.abilities.vocabulary import Vocabulary


class Powers:
    """This is `variant.abilities`. `by_name` has each row's power, and `by_card` each copy's, or None."""

    def __init__(self, words: "Vocabulary", variant: Variant) -> None:
        self.words = words
        self.house: list[Any] = []
        for number, sentence in enumerate(variant.options.house_rules, 1):
            try:
                ability = words.parse(sentence, "house rule")
            except SentenceError as error:
                raise SetupError(f"House rule {number}: {error}") from error
            self.house.append(words.power(f"house rule {number}", ability, variant, number))
        rows = dict(zip(variant.names, variant.cards, strict=True))
        self.by_name: dict[str, Any] = {
            name: words.power(name, played, variant)
            for name, card in rows.items()
            if (played := getattr(card, "played_as", None))
        }
        self.by_card: list[Any] = [self.by_name.get(name) for name in variant.names]

        powers: list[Power] = [*self.by_name.values(), *self.house]
        for power in powers:
            _check_names(power, variant)
        abilities = [power.ability for power in powers]
        self.passives = {ability.passive.word.meaning for ability in abilities if ability.passive}
        self._triggered = {
            kind for ability in abilities if ability.trigger for kind in ability.trigger.word.on
        }
        self.heard_kinds = self._triggered | {kind for when, kind in words.hooks if when == "after"}
        self.listens = bool(self.heard_kinds or words.hooks or any(ability.limit for ability in abilities))

    def listen(self, state: Any) -> None:
        """From now on, triggers and hooks hear what happens at that table."""
        if self.listens and state.listener is None:
            state.listener = Listener()

    def play(self, state: Any) -> Steps[None]:
        """A turn or phase of a game that listens. Nothing answers the deal."""
        self.listen(state)
        yield from state.variant.definition.play(state)
        yield from settle(state)

    def turn_order(self, state: Any) -> Sequence[int]:
        """Every seat, from the one whose turn it is. Any that are out of the game come last."""
        everyone: Sequence[int] = state.around(state.active)
        if self.words.order is None:
            return everyone
        return list(dict.fromkeys([*self.words.order(View(state, None).board, state.active), *everyone]))

    def listening(self, state: Any, event: Heard) -> Iterator[Use]:
        """The triggers that look at this kind of event. A card still hears the event that takes it away."""
        if event.kind not in self._triggered:
            return
        gone = self.words.departed(event) if self.words.departed else ()
        for seat, power, card in (*self._held(state), *((s, self.by_card[c], c) for s, c in gone)):
            if power and power.ability.trigger and event.kind in power.ability.trigger.word.on:
                yield self.words.use(state, seat, power, card, event.id)

    def in_force(self, state: Any, meaning: Callable[..., Any], seat: int) -> Iterator[Use]:
        for owner, power, card in self._held(state):
            passive, condition = power.ability.passive, power.ability.condition
            if passive and passive.word.meaning is meaning:
                use = self.words.use(state, owner, power, card)
                seats = passive.values["who"](use).seats if "who" in passive.values else (owner,)
                if seat in seats and (condition is None or condition(use)):
                    yield use

    def _held(self, state: Any) -> Iterator[tuple[int, Any, int | None]]:
        order, in_play = self.words.order, self.words.in_play
        for seat in range(state.players):
            for card in in_play(state, seat) if in_play else ():
                if power := self.by_card[card]:
                    yield seat, power, card
        if self.house:
            for seat in order(View(state, None).board, state.active) if order else range(state.players):
                yield from ((seat, power, None) for power in self.house)


def in_force(state: Any, meaning: Callable[..., Any], seat: int) -> list[tuple[Use, Any]]:
    """Each passive with that meaning that holds for the seat, with what its function gives.

    sum(more for _, more in in_force(state, hand_size_changes, seat))
    """
    powers = state.variant.abilities
    if meaning not in powers.passives:
        return []
    return [(use, use.power.ability.passive(use)) for use in powers.in_force(state, meaning, seat)]


def _check_names(power: Power, variant: Variant) -> None:
    for phrase in power.ability.phrases():
        for gap in phrase.form.gaps:
            if gap.role == "name" and not isinstance(name := phrase.values[gap.name], Name):
                known = variant.deck.by_name
                if name.casefold() not in map(str.casefold, known):
                    raise SetupError(
                        f"{power.name[0].upper()}{power.name[1:]}: {unknown('card', name, known)}"
                    )
