"""What the bot wants from the market, in rough VP, and the groups that it forms to get it."""

from collections.abc import Sequence

from petlab.engine import Move, View
from petlab.games.petz.board import Board, ShopSeen
from petlab.games.petz.cards import CageCard, PetCard, Tile
from petlab.games.petz.menus.shopping import ADD_GUARD, HIRE_GUARD, READY
from petlab.games.petz.scoring import SELLING_SIZE
from petlab.games.petz.spaces import BLACK_MARKET_FEE, CAGE_IMPS, MAX_GROUPS
from petlab.games.petz.state import Group
from petlab.games.petz.weighing import worth_keeping

_WORTH_A_TRIP = 1.5
_SAVINGS = 3  # gold beyond this is worth more as a place in the queue than as half a VP
_VP_FOR_A_COIN = 2.0  # of a wish's worth, since it might have come true anyway
_LARGEST_BID = 2


class Wishes:
    def __init__(self, view: View, shop: ShopSeen) -> None:
        self.table: Board = view.board
        self.view = view
        self.shop, self.rows, self.turn = shop, view.cards, view.turn
        self.rounds_left: int = self.table.rounds - view.turn
        self.pets = [*shop.strays, *[plot.pet for plot in shop.plots if plot.pet]]
        new_cages = sum([self.rows[name].kind == "cage" for name in shop.crates])
        self.cages = min(sum([bool(plot.cage) for plot in shop.plots]) + new_cages, 4)

    def errand(self, group: Group, moves: Sequence[Move]) -> Move:
        """The best errand, allowing for those that the groups still to go could not run."""
        later = list(self.shop.groups)
        later.remove(group)
        no_gold, no_carriers = not any(one.gold for one in later), all(one.imps < CAGE_IMPS for one in later)

        def worth(move: Move) -> float:
            if move.verb == "decline":
                return _WORTH_A_TRIP - 0.5 + 0.4 * group.gold  # which it keeps
            value = self.worth(move)
            if move.verb == "platform":
                return value - 3 * max(group.imps - self.rounds_left - 1, 0)  # each imp waits for a sale
            is_last_chance = (
                no_carriers if move.verb == "cage" else no_gold and move.verb in ("young", "older")
            )
            return 1.5 * value if is_last_chance and later else value

        return max(moves, key=worth)

    def worth(self, move: Move) -> float:
        """What an errand is worth."""
        if move == HIRE_GUARD:
            return self._bodyguard()
        if move.verb == "black market":
            return (self._tile(self.rows[move.card]) if move.card else 1.5) - 0.7
        return (
            self._tile(self.rows[move.card]) + (move.verb == "older") / 2
            if move.card
            else self._place(move.verb)
        )

    def food(self, vegetables: int, meat: int) -> float:
        value = 0.45 * (vegetables + meat) * (2 if not self.rounds_left else 1)
        for offered, stock, shuns in (
            (vegetables, self.shop.vegetables, "carnivore"),
            (meat, self.shop.meat, "herbivore"),
        ):
            eaters = [pet for pet in self.pets if pet.diet != shuns]
            appetite = sum(
                [(0.4 + 0.7 * pet.slots.count("green")) / (1 + (pet.diet == "omnivore")) for pet in eaters]
            )
            value += 2.2 * min(offered, max(appetite - sum(stock), 0))
        return value

    def _bodyguard(self) -> float:
        return 1.2 + 0.35 * self.rounds_left

    def _tile(self, tile: Tile) -> float:
        if isinstance(tile, PetCard):
            if len(self.pets) >= self.cages:
                return -9
            bars = tile.colours(5)
            plain = (10 if self.rounds_left else 3) - 0.6 * max(bars.count("purple"), bars.count("red"))
            return (
                plain + worth_keeping(self.view, self.view.question[0], tile.name) if tile.ability else plain
            )
        if isinstance(tile, CageCard):
            crowded = self.cages <= len(self.pets) + (self.cages < 2) and self.cages < 4 and self.rounds_left
            return (8 - self.cages if crowded else 1.2) + 0.3 * min(tile.strength, tile.antimagic)
        return {"addon": 1.6 + 0.2 * self.rounds_left, "artifact": 2.0}.get(tile.kind, 1.3)

    def _place(self, stall: str) -> float:
        shop, table = self.shop, self.table
        if stall in table.stands:
            return self.food(*table.stands[stall][:2])
        match stall:
            case "artifacts":
                return (1.3 + 0.25 * self.rounds_left) * len(table.stalls["artifacts"])
            case "immigration":
                return shop.arrivals * (1.3 if self.rounds_left > 1 else 2)
            case "hospital":
                return 1.6 * bool(table.potions) + 3 * shop.hospital
            case "judging":
                return 2.8 if table.exhibition and self.pets else 0
            case "platform":
                can_sell = table.customers and any(pet.size >= SELLING_SIZE for pet in self.pets)
                return 6.5 if can_sell and not shop.platform else -2
            case "facility":
                new = table.face_up["facility"] - shop.permission
                return 0.5 * new * min(self.rounds_left, 3) / (1 + shop.permission)
        return 0.9 * len(self.pets)  # the Fortune Teller

    def groups(self) -> list[Group]:
        """A group for each of its dearest wishes, leaving imps at home for the pets."""
        table, shop = self.table, self.shop
        places = (*table.stands, "artifacts", "immigration", "hospital", "judging")
        wishes = [(self._place(stall), Group(1)) for stall in places if stall not in table.blocked]
        if "platform" not in table.blocked:
            wishes.append((self._place("platform"), Group(1 + (self.rounds_left > 1))))
        cage = max([self._tile(self.rows[name]) for name in table.stalls["cage"] if name], default=0)
        wishes.append((cage, Group(CAGE_IMPS, int(cage > 3 and shop.gold > 2))))
        if self.cages + (cage > 3) > len(self.pets):
            # Smaller than the cage's group if it depends on that cage.
            wishes.append((9, Group(1, 2 if shop.gold > 3 and self.cages > len(self.pets) else 1)))
        wishes += [(2.0, Group(1)), (1.8, Group(1))]  # for an addon, or whatever is left
        imps, gold = shop.imps - min(len(self.pets) + 1, 4), shop.gold
        if table.guard_for_hire and "black market" not in table.blocked and gold > BLACK_MARKET_FEE:
            wishes.append((self._bodyguard(), Group(1)))
            gold -= BLACK_MARKET_FEE
        chosen: list[tuple[float, Group]] = []
        for value, group in sorted(wishes, key=lambda wish: -wish[0]):
            if value >= _WORTH_A_TRIP and group.imps <= imps and group.gold <= gold:
                chosen.append((value, group))
                imps, gold = imps - group.imps, gold - group.gold
        return _with_bids(chosen[:MAX_GROUPS], gold - _SAVINGS) or [Group(1)]


def _with_bids(wishes: Sequence[tuple[float, Group]], spare: int) -> list[Group]:
    """Spare gold makes the groups for dear wishes larger, so that they are sent sooner."""
    groups = []
    for value, group in wishes:
        bid = max(min(int(value / _VP_FOR_A_COIN) + 1 - group.size, _LARGEST_BID, spare), 0)
        groups.append(Group(group.imps, group.gold + bid))
        spare -= bid
    return groups


def next_in_groups(groups: Sequence[Group], draft: Sequence[Group], moves: Sequence[Move]) -> Move:
    """The next step from a draft towards these groups."""
    if ADD_GUARD in moves[-2:]:
        return ADD_GUARD
    wanted: list[tuple[str, int]] = []
    if 0 < len(draft) <= len(groups):
        wanted.append(("gold", groups[len(draft) - 1].gold - draft[-1].gold))
    if len(draft) < len(groups):
        wanted.append(("group", groups[len(draft)].imps))
    steps = (move for verb, value in wanted for move in moves if move.value == value and move.verb == verb)
    return next(steps, READY)
