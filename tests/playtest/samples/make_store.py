"""Writes the sample of today's store. Run it once for each new version, and never change an older one.

python -m tests.playtest.samples.make_store
"""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from petlab.playtest import feedback
from petlab.playtest.database import APPLICATION_ID, MIGRATIONS
from petlab.playtest.seat_changes import free_seat
from petlab.playtest.store import Store, lesson_rows
from petlab.playtest.store.classrooms import Classrooms, LessonState
from tests.tables import open_table, play_to_the_end


def main():
    with tempfile.TemporaryDirectory() as folder, Store(folder) as store:
        shared = open_table(store, [None, "heuristic"], turn_cap=4)
        store.open_class(shared.game, [None, "heuristic"])
        shared.arrive(0, "Tester 0")
        free_seat(store, shared.table.seats[0].key)
        shared.arrive(0, "Tester 1", "host")
        shared.always_use(0, "Snake")
        feedback.flag(shared, 0, "confused", "Why did nothing hatch?")
        feedback.count_refusal(shared, 0, "egg-asleep", "use Snake")
        play_to_the_end(shared)
        feedback.answer_survey(shared, 0, {"fun": 4}, "A scripted sample, not a person's answer.")
        store.rows("UPDATE seats SET key = ? WHERE seat = 0", "1" * 32)
        store.rows("UPDATE tables SET watch_key = ?", "2" * 32)
        store.rows("UPDATE classes SET key = ?", "3" * 32)
        rooms = Classrooms(store)
        room = rooms.make("Class 1")
        rooms.set_lesson(room.id, 1, LessonState(is_open=True))
        student = rooms.enrol(room.id, "Student 1")
        lesson_rows.write_work(store, student.id, 1, entries='{"written": {"why": "A scripted sample."}}')
        store.rows("UPDATE classrooms SET code = '444-444-444'")
        store.rows("UPDATE students SET code = '555-555-555'")
        with closing(sqlite3.connect(store.path)) as connection:
            lines = list(connection.iterdump())
    lines += [f"PRAGMA application_id = {APPLICATION_ID};", f"PRAGMA user_version = {len(MIGRATIONS)};"]
    with Path(__file__).with_name(f"store-{len(MIGRATIONS)}.sql").open("x", encoding="utf-8") as sample:
        sample.write("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
