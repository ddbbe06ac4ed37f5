"""A lesson as a page shows it: its prose and its parts in order, read from its source notebook."""

import re
from functools import cache
from typing import NamedTuple

from petlab.course import copies
from petlab.course.lessons import find_lesson
from petlab.engine.errors import PetlabError, shorten


class Section(NamedTuple):
    kind: str  # "prose", or the `Workbook` method that the cell calls
    name: str = ""
    heading: str = ""  # the one that it stands under
    text: str = ""  # the prose; of a written answer, its question
    key: str = ""  # of a written answer, the model answer, which is for the teacher alone

    @property
    def place(self) -> str:
        return f"{self.kind}-{self.name}"


class Outline(NamedTuple):
    number: int
    page: str  # its name as a served page
    title: str
    blurb: str
    art: str
    sections: tuple[Section, ...]
    notes: str  # the teacher's

    def parts(self, *kinds: str) -> list[Section]:
        return [section for section in self.sections if section.kind in kinds]


@cache
def outline(number: int) -> Outline:
    if number not in copies.sources():
        find_lesson(number)  # it says which lessons there are
    file = copies.sources()[number]
    source, heading = copies.read(file), ""
    sections: list[Section] = []
    notes = []
    for cell in source["cells"]:
        (role, name), text = copies.role_of(cell), copies.text_of(cell)
        if role == "written":
            sections.append(Section("write", name, heading, sections[-1].text, text))
        elif role == "teacher" and cell["cell_type"] == "markdown":
            notes.append(re.sub(r"^> ?", "", text, flags=re.MULTILINE))
        elif role not in ("", "page") or copies.OPENING.search(text):
            continue
        elif cell["cell_type"] == "markdown":
            heading = [heading, *re.findall(r"^#+ (.+)", text, re.MULTILINE)][-1]
            sections.append(Section("prose", text=text))
        elif call := copies.PART.fullmatch(text.strip()):
            sections.append(Section(call[1], call[2] or "", heading))
        else:
            raise PetlabError(f"A page cannot show {shorten(text)} of {file.name}. Tag that cell “notebook”.")
    about = source["metadata"]["petlab"]
    words = about["title"], about["blurb"], about["art"]
    return Outline(number, f"lessons/{file.stem}", *words, tuple(sections), "\n\n".join(notes))


def outlines() -> list[Outline]:
    return [outline(number) for number in copies.sources()]
