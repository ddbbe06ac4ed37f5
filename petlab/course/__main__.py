"""`python -m petlab.course [LESSON ...] [--check]` remakes the results that lessons ship."""

from typing import Annotated

import typer

from petlab.course import measuring
from petlab.course.lessons import find_lesson, lesson_numbers
from petlab.engine.errors import PetlabError


def remake(
    lessons: Annotated[list[int] | None, typer.Argument(help="Lesson numbers; all if none is given.")] = None,
    check: Annotated[bool, typer.Option("--check", help="Only say which results are out of date.")] = False,
) -> None:
    """Run the lessons' long experiments again, and keep their results."""
    stale = False
    try:
        for lesson in [find_lesson(number) for number in lessons or lesson_numbers()]:
            if check:
                reasons = list(measuring.staleness(lesson))
                stale |= bool(reasons)
                news = " ".join(reasons) or "Up to date."
            else:
                file = measuring.remake(lesson)
                news = f"Wrote {file}" if file else "It ships no results."
            typer.echo(f"Lesson {lesson.number}: {news}")
    except (PetlabError, OSError) as error:
        raise SystemExit(f"petlab: {error}") from None
    raise typer.Exit(int(stale))


if __name__ == "__main__":
    typer.run(remake)
