"""What the bot wants from the market, in rough VP, and the groups that it forms to get it."""

from collections.abc import Sequence

from petlab.engine import Move, View
from petlab.games.petz.board import Board, ShopSeen
from petlab.games.petz.cards import CageCard, PetCard, Tile
from petlab.games.petz.menus.shopping import ADD_GUARD, READY
from petlab.games.petz.spaces import CAGE_IMPS, MAX_GROUPS
from petlab.games.petz.state import Group

_WORTH_A_TRIP = 1.5


class Wishes:
    def __init__(self, view: View, shop: ShopSeen) -> None:
        self.table: Board = view.board
        self.shop, self.rows, self.turn = shop, view.cards, view.turn
        self.rounds_left: int = self.table.rounds - view.turn
        self.pets = [*shop.strays, *[plot.pet for plot in shop.plots if plot.pet]]
        new_cages = sum([self.rows[name].kind == "cage" for name in shop.crates])
        self.cages = min(sum([bool(plot.cage) for plot in shop.plots]) + new_cages, 4)

    def worth(self, move: Move) -> float:
        """What an errand is worth."""
        if move.verb == "decline":
            return _WORTH_A_TRIP - 0.5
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

    def _tile(self, tile: Tile) -> float:
        if isinstance(tile, PetCard):
            if len(self.pets) >= self.cages:
                return -9
            bars = tile.colours(5)
            return (10 if self.rounds_left else 3) - 0.6 * max(bars.count("purple"), bars.count("red"))
        if isinstance(tile, CageCard):
            crowded = self.cages <= len(self.pets) + (self.cages < 2) and self.cages < 4 and self.rounds_left
            return (7 - self.cages if crowded else 1.2) + 0.3 * min(tile.strength, tile.antimagic)
        return {"addon": 1.6 + 0.2 * self.rounds_left, "artifact": 2.0}.get(tile.kind, 1.3)

    def _place(self, stall: str) -> float:
        shop, table = self.shop, self.table
        if stall in table.stands:
            return self.food(*table.stands[stall][:2])
        sellers = sum([pet.size >= 4 for pet in self.pets]) * bool(table.customers)
        return {
            "artifacts": (1.3 + 0.15 * self.rounds_left) * len(table.stalls["artifacts"]),
            "immigration": shop.arrivals * (1.1 if self.rounds_left > 1 else 2),
            "hospital": 1.6 * bool(table.potions) + 2.2 * shop.hospital,
            "judging": 2.8 if table.exhibition and self.pets else 0,
            "platform": 4.0 if sellers and not shop.platform else -2,
            "facility": 0.5
            * (table.face_up["facility"] - shop.permission)
            * min(self.rounds_left, 3)
            / (1 + shop.permission),
            "fortune teller": 0.9 * len(self.pets),
        }[stall]

    def groups(self) -> list[Group]:
        """A group for each of its dearest wishes, leaving imps at home for the pets."""
        table, shop = self.table, self.shop
        places = (*table.stands, "artifacts", "immigration", "hospital", "judging", "platform")
        wishes = [(self._place(stall), Group(1)) for stall in places if stall not in table.blocked]
        cage = max([self._tile(self.rows[name]) for name in table.stalls["cage"] if name], default=0)
        wishes.append((cage, Group(CAGE_IMPS, int(cage > 3 and shop.gold > 2))))
        if self.cages + (cage > 3) > len(self.pets):
            # Smaller than the cage's group if it depends on that cage.
            wishes.append((9, Group(1, 2 if shop.gold > 3 and self.cages > len(self.pets) else 1)))
        wishes += [(2.0, Group(1)), (1.8, Group(1))]  # for an addon, or whatever is left
        imps, gold = shop.imps - min(len(self.pets) + 1, 4), shop.gold
        groups: list[Group] = []
        for value, group in sorted(wishes, key=lambda wish: -wish[0]):
            if (
                value >= _WORTH_A_TRIP
                and group.imps <= imps
                and group.gold <= gold
                and len(groups) < MAX_GROUPS
            ):
                eager = value > 3.5 and gold > group.gold + 3 and not group.gold
                groups.append(group._replace(gold=group.gold + eager))
                imps, gold = imps - group.imps, gold - groups[-1].gold
        return groups or [Group(1)]

    def next_in_groups(self, draft: Sequence[Group], moves: Sequence[Move]) -> Move:
        groups = self.groups()
        wanted: list[tuple[str, int]] = []
        if 0 < len(draft) <= len(groups):
            wanted.append(("gold", groups[len(draft) - 1].gold - draft[-1].gold))
        if ADD_GUARD in moves:
            return ADD_GUARD
        if len(draft) < len(groups):
            wanted.append(("group", groups[len(draft)].imps))
        return next((move for step in wanted for move in moves if (move.verb, move.value) == step), READY)
