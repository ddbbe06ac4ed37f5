"""What a host does about who sits where. A player is known by their key, so a late click hits nobody else."""

from petlab.bots.choosing import usual_bot
from petlab.engine.errors import PetlabError
from petlab.playtest.shared_game import SharedGame
from petlab.playtest.store import Store, seat_rows
from petlab.playtest.store.seat_rows import Sitter
from petlab.playtest.store.tables import new_key


def free_seat(store: Store, key: str) -> None:
    """Leave a seat to whoever comes next. Its old link opens nothing any more."""
    shared = _table_of(store, key)
    with store.writing():
        shared.reseat(_seat_of(shared, key), Sitter(new_key()))


def swap_seats(store: Store, key: str, other_key: str) -> None:
    """Move a player to another table. Whoever had that seat, be it nobody or a bot, gets the one left."""
    here, there = _table_of(store, key), _table_of(store, other_key)
    if here.id == there.id:
        raise PetlabError("Choose a seat at another table: at this one they have seen their own cards.")
    with store.writing():
        seat, other_seat = _seat_of(here, key), _seat_of(there, other_key)
        mover = seat_rows.read_sitter(store, here.id, seat)
        other = seat_rows.read_sitter(store, there.id, other_seat)
        here.reseat(seat, Sitter(new_key()))  # no two seats may hold one key, even for a moment
        there.reseat(other_seat, mover)
        here.reseat(seat, other)


def fill_with_bots(store: Store, class_id: int) -> int:
    """Hand a bot each empty seat of a class that keeps somebody waiting, and count them."""
    filled = 0
    for table, seat in seat_rows.odd_seats(store, class_id):
        shared = SharedGame(store, table)
        with store.writing():  # someone may be sitting down just now
            if shared.is_playable and (table, seat) in seat_rows.odd_seats(store, class_id):
                shared.hand_to(seat, usual_bot(shared.game.definition))
                filled += 1
    return filled


def _table_of(store: Store, key: str) -> SharedGame:
    if (ticket := store.find_ticket(key)) is None:
        raise PetlabError("That seat has just been freed, or its table deleted.")
    return SharedGame(store, ticket.table)


def _seat_of(shared: SharedGame, key: str) -> int:
    table = shared.store.table(shared.id)
    if table.winners is not None:
        raise PetlabError(f"The game at table {table.id} is over, so its seats stay as they were.")
    for seat in table.seats:
        if seat.key == key:
            return seat.seat
    raise PetlabError("That seat has just changed hands. Have another look.")
