"""A bot that weighs each way to play a card, and what the hand that it passes on can do back."""

from collections.abc import Sequence
from math import log
from random import Random

from petlab.abilities import QUESTIONS, Power, power_asking
from petlab.bots.calibrated import Calibrated
from petlab.bots.odds import softmax
from petlab.engine import Move, View
from petlab.games.shapeshift.board import Board
from petlab.games.shapeshift.cards import ShapeshiftCard
from petlab.games.shapeshift.outlook import SHIELD_WORTH, STEEPNESS, Outlook, Plan, plans
from petlab.games.shapeshift.state import Shapeshift
from petlab.games.shapeshift.using import keyword_of
from petlab.games.shapeshift.weighing import SENTENCE, Foresight, stand_in, stand_ins

DRAW_WORTH = 0.15
WARINESS = 0.7  # the chance that the last rival finds their best reply
# Stand-ins for cards that are yet to be drawn: changes, each for a slot that nobody has.
UNSEEN = [
    ShapeshiftCard(name="Unseen", kind="optional", slot="gender").model_copy(
        update={"slot": f"unseen {number}"}
    )
    for number in range(10)
]
TYPICAL_DRAW = UNSEEN[0]

Cards = Sequence[ShapeshiftCard]


def heuristic(view: View, rng: Random) -> Move:
    if len(view.moves) == 1 or view.decision is None or view.decision.kind == "attach":
        return view.moves[int(rng.random() * len(view.moves))]  # what is attached to what is only looks
    judge = _Judge(view, rng)
    return max(view.moves, key=lambda move: judge.worth(move) + rng.random() / 1e6)


def _without(cards: Cards, card: ShapeshiftCard) -> Cards:
    place = next((place for place, other in enumerate(cards) if other is card), len(cards))
    return [*cards[:place], *cards[place + 1 :]]


def _chance(table: Outlook, seat: int) -> float:
    chance = table.chance(seat)
    return DRAW_WORTH if chance is None else chance


class _Judge:
    """Puts a worth on each move: roughly, the chance to win after it."""

    def __init__(self, view: View, rng: Random) -> None:
        assert view.decision is not None
        self.view, self.rng, self.about, self.seat = view, rng, view.decision.about, view.decision.seat
        self.kind, self.cards = view.decision.kind, stand_ins(view.variant)
        self.board: Board = view.board
        self.table = Outlook.of(view)
        faces = self.board.hands[0 if view.options.shared_hand else self.seat]
        self.hand: Cards = [self.cards[face.name] for face in faces if face.name]
        self._plans: dict[str, list[Plan]] = {}

    def worth(self, move: Move) -> float:
        table, cards = self.table, self.cards
        if self.kind in ("react", *QUESTIONS):
            return self._answering(move)
        if move.verb == "pass":
            return self._leaving(table, self.hand)
        if move.verb == "play":
            return self._playing(cards[move.card])
        if move.verb == "discard":
            return self._leaving(table, _without(self.hand, cards[move.card]))
        if move.verb == "deal":
            return self._handing_out(cards[self.about["card"]], move.target)
        if self.kind in ("give", "take", "shed"):
            slot = cards[move.value].slot
            table = table.losing(move.target, slot)
            taker = self.about.get("rival", self.seat)
            return _chance(table if self.kind == "shed" else table.gaining(taker, slot), self.seat)
        held = card = cards.get(self.about.get("card", ""), TYPICAL_DRAW)
        if held.effect == SENTENCE or "step" in self.about or (held.ability and move.verb != "change"):
            card = self._step()

        clicks = [(move.rival, cards[move.value].slot if move.value and move.verb != "spin" else move.value)]
        if "gift" in self.about:
            clicks.insert(0, (self.seat, cards[self.about["gift"]].slot))
        elif "rival" in self.about:
            clicks.insert(0, (self.about["rival"], None))
        ways = [plan for plan in self._ways(card) if list(plan.clicks[: len(clicks)]) == clicks]
        return self._best(ways, _without(self.hand, held))

    def _foresight(self, power: Power, seat: int) -> Foresight:
        return Foresight(self.view, seat, power, self.rng)

    def _step(self) -> ShapeshiftCard:
        """A stand-in for the step of a sentence that is being aimed."""
        words = self.view.variant.abilities.words
        quoted = self.about.get("step")
        effect = words.parse(quoted).effects[0] if quoted else power_asking(self.view).sole_effect
        return stand_in(str(effect), keyword_of(effect), effect.values.get("n", 1))

    def _answering(self, move: Move) -> float:
        """A question that any sentence may ask, in any game."""
        if move.verb == "pass":
            return _chance(self.table, self.seat)
        foresight = self._foresight(
            power_asking(self.view, move if move.verb == "react" else None), self.seat
        )
        if move.verb == "pick":
            return foresight.answer(move)
        if move.verb == "react":
            return _chance(foresight.used(self.table), self.seat)
        steps = self.view.variant.abilities.words.parse(move.value).steps
        return _chance(foresight.after(self.table, steps), self.seat)

    def _worn(self, plan: Plan, card: ShapeshiftCard) -> Plan:
        """A change's sentence works for whoever it lands on."""
        wearer, (table,) = plan.clicks[0][0], plan.tables
        if wearer is None or wearer in self.table.shields:
            return plan
        power = self.view.variant.abilities.by_name[card.name]
        return plan._replace(tables=[self._foresight(power, wearer).played(table)])

    def _ways(self, card: ShapeshiftCard) -> list[Plan]:
        if card.name not in self._plans:
            barred = ((self.seat, None),) if card.slot and not self.view.options.self_target else None
            ways = plans(self.table, self.seat, card, self.rng)
            ways = (self._worn(plan, card) for plan in ways) if card.ability else ways
            self._plans[card.name] = [plan for plan in ways if plan.clicks != barred]
        return self._plans[card.name]

    def _best(self, ways: list[Plan], rest: Cards) -> float:
        """The worth of the best of these plans; with none, of leaving the table as it is."""
        # Only in a duel can the rival's reply make the second best at first sight the best.
        kept = 2 if len(self.table.limits) <= 2 else 1
        if len(ways) > kept:
            ways = sorted(ways, key=lambda plan: -_expected(plan, self.seat))[:kept]
        worths = [
            sum(self._leaving(table, rest) for table in plan.tables) / len(plan.tables) for plan in ways
        ]
        return max(worths) if worths else self._leaving(self.table, rest)

    def _playing(self, card: ShapeshiftCard) -> float:
        rest, table = _without(self.hand, card), self.table
        if card.effect == SENTENCE:
            power = self.view.variant.abilities.by_name[card.name]
            return self._leaving(self._foresight(power, self.seat).played(table), rest)
        match card.effect:
            case "swift":
                return self._leaving(self._greedy(UNSEEN[1 : 1 + card.amount], card.amount)[0], rest)
            case "play and draw":
                table, rest = self._greedy(rest, card.amount)
                return self._leaving(table, [*rest, TYPICAL_DRAW])
            case "new hand":
                return self._leaving(self._greedy(UNSEEN[1:2], 1)[0], [TYPICAL_DRAW]) + 0.005
            case "empty hand":
                return self._leaving(table, []) - 0.05 * (not self.view.options.shared_hand)
        return self._best(self._ways(card), rest)

    def _greedy(self, cards: Cards, plays: int) -> tuple[Outlook, Cards]:
        """The table and hand after several plays in a row, each the best at first sight."""
        table = self.table
        for _ in range(plays):
            if len(room := table.room()) < 2 or self.seat not in room:
                break
            ways = [(card, plan) for card in cards for plan in plans(table, self.seat, card, self.rng)]
            if not ways:
                break
            card, plan = max(ways, key=lambda way: _expected(way[1], self.seat))
            table = plan.tables[0]
            cards = _without(cards, card)
        return table, cards

    def _handing_out(self, card: ShapeshiftCard, taker: int) -> float:
        """How much better it is to give this change to the taker than one of those still to come."""
        table = self.table
        later = [slot for name in self.board.moving if (slot := self.view.cards[name].slot)][1:] or ["unseen"]
        otherwise = [_chance(table.gaining(taker, slot), self.seat) for slot in later]
        return _chance(table.gaining(taker, card.slot), self.seat) - max(otherwise)

    def _leaving(self, table: Outlook, hand: Cards) -> float:
        """The worth of ending the turn with this table, and passing on this hand."""
        seat, room = self.seat, table.room()
        if seat not in room or len(room) == 1:
            return float(seat in room) if room else DRAW_WORTH
        hand = hand if self.view.options.shared_hand else [TYPICAL_DRAW]
        if len(room) == 2:
            return self._after_reply(table, hand, next(other for other in room if other != seat))
        # Each rival will have a turn before ours, and may spend it on us if the hand has the means.
        worn = table.slots[seat]
        means = len([card for card in hand if card.slot and card.slot not in worn])
        risk = 0.5 * min(means + 1.5, len(room)) / len(room)
        mine = room.pop(seat)
        after_hit = max(mine - (SHIELD_WORTH if seat in table.shields else seat not in table.reflects), 0)
        theirs = sum([spare**STEEPNESS for spare in room.values()])
        now, hit = mine**STEEPNESS, after_hit**STEEPNESS
        return float((1 - risk) * now / (now + theirs) + risk * hit / (hit + theirs))

    def _after_reply(self, table: Outlook, hand: Cards, rival: int) -> float:
        seat = self.seat
        table = table._replace(
            slots={other: table.slots[other] for other in table.slots if other in (seat, rival)},
            limits={other: table.limits[other] for other in (seat, rival)},
            reflects={
                first: second for first, second in table.reflects.items() if {first, second} == {seat, rival}
            },
        )
        now = _chance(table, seat)
        hit = self._worst(table, TYPICAL_DRAW, rival, now)
        # Any change for a slot that nobody wears does what the typical one does.
        worn = {slot for slots in table.slots.values() for slot in slots}
        replies = [
            hit if card.slot and card.slot not in worn else self._worst(table, card, rival, now)
            for card in hand
        ] or [now]
        drawn = 0.65 * min(hit, *replies) + 0.35 * min(replies)
        return WARINESS * drawn + (1 - WARINESS) * (now + sum(replies) / len(replies)) / 2

    def _worst(self, table: Outlook, card: ShapeshiftCard, rival: int, now: float) -> float:
        seat = self.seat
        if card.effect in ("swift", "play and draw"):
            for slot in ("first", "second")[: 1 if seat in table.shields else 2]:
                table = table.gaining(seat, slot)
            return _chance(table._replace(shields=table.shields - {seat}), seat)
        ways = plans(table, rival, TYPICAL_DRAW if card.effect == "new hand" else card, self.rng)
        return min((_expected(plan, seat) for plan in ways), default=now)


def _expected(plan: Plan, seat: int) -> float:
    if len(plan.tables) == 1:
        return _chance(plan.tables[0], seat)
    return sum([_chance(table, seat) for table in plan.tables]) / len(plan.tables)


def _chances(state: Shapeshift) -> list[float]:
    """Each seat's chance to win. The weights are a logistic fit to games between bots, rounded."""
    room = {
        seat: max(state.limits[seat] - state.count(seat), 0.1)
        + SHIELD_WORTH * (state.gear_of(state.source(seat), "shield") is not None)
        for seat in state.living
    }
    # In a crowd, room to spare counts for little: whoever has the most is hit next.
    left = len(room) or 1
    steepness = 0.05 + (6 + 20 / state.players) / left**2
    odds = [steepness * log(spare) + 1.2 / left * (seat == state.active) for seat, spare in room.items()]
    chances = dict(zip(room, softmax(odds), strict=True)) if room else {}
    return [chances.get(seat, 0.0) for seat in range(state.players)]


evaluate = Calibrated(_chances, players=range(3, 13))  # in a duel it is out by more than 8 points
