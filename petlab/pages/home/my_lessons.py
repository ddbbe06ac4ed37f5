"""The lessons that a visitor has begun, for My work."""

from typing import NamedTuple

from petlab.course import answers
from petlab.course.work import Entries
from petlab.engine.errors import PetlabError
from petlab.playtest.database import FILE
from petlab.playtest.store import Store, lesson_rows
from petlab.playtest.store.classrooms import Classrooms, Student
from petlab.playtest.visit import Visit, data_folder

PAGE = "class"


class BegunLesson(NamedTuple):
    store: Store
    student: Student
    row: lesson_rows.WorkRow

    @property
    def summary(self) -> str:
        done, asked = answers.answered(self.row.lesson, Entries.model_validate_json(self.row.entries))
        room = Classrooms(self.store).find(self.student.classroom_id)
        where = f", by {self.student.name} in {room.name}" if room else ""
        return f"{done} of {asked} answered{' and handed in' if self.row.handed_in else ''}{where}"

    def as_file(self) -> tuple[str, bytes]:
        return answers.as_file(
            self.row.lesson, Entries.model_validate_json(self.row.entries), self.student.name
        )

    def delete(self) -> None:
        if self.student.classroom_id is not None:
            raise PetlabError("Only your teacher can delete work in a class.")
        lesson_rows.delete_work(self.store, self.student.id, self.row.lesson)


def begun_lessons(visit: Visit) -> dict[str, BegunLesson]:
    if not (data_folder() / FILE).exists():
        return {}
    store = Store()
    return {
        f"{student.id}:{row.lesson}": BegunLesson(store, student, row)
        for student in Classrooms(store).known_to(visit)
        for row in lesson_rows.work_of_student(store, student.id)
    }
