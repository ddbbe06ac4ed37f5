"""The lessons, a module each. `lesson3_anything.py` defines `LESSON`, and is found by itself."""

import pkgutil
import re
from importlib import import_module

from petlab.course.parts import Lesson
from petlab.engine.errors import PetlabError, shorten


def _modules() -> dict[int, str]:
    names = (re.fullmatch(r"lesson(\d+)_\w+", module.name) for module in pkgutil.iter_modules(__path__))
    return dict(sorted((int(name[1]), name[0]) for name in names if name))


def lesson_numbers() -> list[int]:
    return list(_modules())


def find_lesson(number: int) -> Lesson:
    if not isinstance(number, int) or number not in (modules := _modules()):
        known = ", ".join(map(str, lesson_numbers()))
        raise PetlabError(f"There is no lesson {shorten(number)}. The lessons are {known}.")
    lesson: Lesson = import_module(f"{__name__}.{modules[number]}").LESSON
    return lesson
