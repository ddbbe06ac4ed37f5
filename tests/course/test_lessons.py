"""What holds for every lesson. nbval runs each source, with the asserts that hold its numbers."""

import json
import re
from functools import cache

import nbformat
import pytest

from petlab.course import copies, measuring, open_lesson
from petlab.course.answers import answer_of
from petlab.course.lessons import find_lesson, lesson_numbers
from petlab.pages.window import Click
from tests.course.lessons import SOURCES, cells_of, every_lesson, run, source_of

NOTES = ("Timing", "Key", "Common mistakes", "Discussion")


@cache
def solved(number):
    return run(copies.marking_copy(source_of(number)))


def test_each_notebook_has_its_module():
    assert list(SOURCES) == lesson_numbers() != []


@every_lesson
def test_a_lesson_has_all_its_parts(number):
    source, lesson = source_of(number), find_lesson(number)
    assert source["metadata"]["petlab"].keys() == {"title", "blurb", "art", "order"}
    assert source["metadata"]["petlab"]["order"] == number
    notes = "\n".join(cells_of(source, "teacher").values())
    assert [heading for heading in NOTES if heading not in notes] == []
    assert cells_of(source, "answer").keys() == cells_of(source, "check").keys() == lesson.exercises.keys()
    assert cells_of(source, "written")
    assert not cells_of(source, "written").keys() & lesson.exercises.keys()

    page = "\n".join(map(copies.text_of, copies.served_copy(source)["cells"]))
    forms = [name for name, exercise in lesson.exercises.items() if exercise.questions]
    for call, names in {"play": lesson.practices, "experiment": lesson.experiments, "form": forms}.items():
        assert sorted(re.findall(rf'lesson\.{call}\("(.+?)"\)', page)) == sorted(names) != []
    assert "lesson.hand_in()" in page


@every_lesson
def test_each_figure_in_the_prose_is_held_by_an_assert(number):
    texts = {"markdown": "", "code": ""}
    for cell in source_of(number)["cells"]:
        if cell["cell_type"] == "markdown" or copies.role_of(cell)[0] == "teacher":
            texts[cell["cell_type"]] += copies.text_of(cell) + "\n"
    prose, held = (set(re.findall(r"\d+(?:\.\d+)?%|\d+\.\d+", text)) for text in texts.values())
    assert prose - held - {"95%"} == set()  # that one is the name of an interval


@every_lesson
@pytest.mark.parametrize("copy", [copies.student_copy, copies.served_copy])
def test_students_get_no_solution_and_no_note(number, copy):
    source = source_of(number)
    given = "\n".join(map(copies.text_of, copy(source)["cells"]))
    solutions = [copies.SOLUTION.search(text)[0] for text in cells_of(source, "answer").values()]
    secrets = [text.strip().splitlines()[1:-1] for text in solutions]
    secrets += [
        text.splitlines() for role in ("teacher", "written") for text in cells_of(source, role).values()
    ]
    public = "\n".join(text for role in ("", "notebook") for text in cells_of(source, role).values())
    lines = [line for secret in secrets for line in secret if len(line) > 20 and line not in public]
    assert lines and [line for line in lines if line in given] == []
    assert not re.search(r"SOLUTION|HIDDEN|Teacher's notes|Common mistakes", given)


@pytest.mark.slow
@every_lesson
def test_each_copy_is_a_valid_notebook(number):
    for copy in (copies.student_copy, copies.teacher_copy, copies.marking_copy, copies.served_copy):
        nbformat.validate(json.loads(copies.as_bytes(copy(source_of(number)))))


@pytest.mark.slow
@every_lesson
def test_an_unanswered_copy_runs_to_its_end_and_earns_nothing(number):
    variables = run(copies.student_copy(source_of(number)))
    for name, exercise in find_lesson(number).exercises.items():
        mark = exercise.mark(variables[name])
        assert not mark.passed and len(mark.words) > 20


@pytest.mark.slow
@every_lesson
def test_checks_pass_the_solution_and_hint_at_anything_else(number):
    for name, exercise in find_lesson(number).exercises.items():
        solution = solved(number)[name]
        assert exercise.mark(solution).passed
        for empty in (None, "", " ", {}, [], ...):
            assert exercise.mark(empty) == (False, f"No answer yet. {exercise.nudge}")
        assert exercise.mistakes
        nonsense = ["a guess", -7, float("nan"), 10**400, True, [1, "two"], {"what": 1}, print]
        for question in exercise.questions:
            if question.choices or question.kind != "text":
                nonsense += [solution | {question.name: odd} for odd in ("<b>?", float("inf"), "1/0")]
        for wrong in (*exercise.mistakes, *nonsense):
            mark = exercise.mark(wrong)
            assert not mark.passed and len(mark.words) > 20, (name, wrong)
            with pytest.raises(AssertionError):
                open_lesson(number).require(name, wrong)


@pytest.mark.slow
@every_lesson
def test_answers_given_on_the_page_are_handed_in_as_plain_values(number, monkeypatch):
    workbook = open_lesson(number)
    hand_in, files = workbook.hand_in(), {}
    monkeypatch.setattr(hand_in.screen, "download", files.__setitem__)
    forms = {name: exercise for name, exercise in workbook.lesson.exercises.items() if exercise.questions}
    for name, exercise in forms.items():
        typed = {key: "" if value is None else str(value) for key, value in solved(number)[name].items()}
        form = workbook.form(name)
        form.handle(Click(act="check", fields=typed))
        assert 'data-mark="right"' in form.screen.html
        assert exercise.mark(answer_of(exercise, typed)).passed
    written = cells_of(source_of(number), "written")
    for name in written:
        workbook.write(name).handle(Click(act="enter", fields={"text": f"My “{name}”\n<b>"}))
    asked = len(forms) + len(written)
    assert f"{asked} of {asked}" in hand_in.screen.html

    hand_in.handle(Click(act="download"))
    handed_in = json.loads(files[SOURCES[number].name])
    assert cells_of(handed_in, "written") == {name: f"My “{name}”\n&lt;b&gt;" for name in written}
    variables = run(handed_in)
    assert all(exercise.mark(variables[name]).passed for name, exercise in forms.items())


@pytest.mark.slow
@every_lesson
def test_a_result_comes_only_after_a_prediction(number):
    workbook = open_lesson(number)
    for name, experiment in workbook.lesson.experiments.items():
        page, field = workbook.experiment(name), f"guess-{name}"
        for setting in experiment.settings:
            page.handle(Click(act="setting", value=setting))
        page.handle(Click(act="predict", fields={field: "whatever wins"}))
        assert "Choose a prediction" in page.notice
        assert (page.results, page.screen.figures) == ({}, {})

        for guess in experiment.guesses[:2]:
            page.handle(Click(act="predict", fields={field: guess}))
        assert page.guess == experiment.guesses[0] and not page.notice
        assert experiment.outcome(page.results) in experiment.guesses
        others = [setting for setting in experiment.settings if setting not in experiment.first]
        assert others, "The control has nothing to change."
        for setting in others:
            before = page.screen.figures
            page.handle(Click(act="setting", value=setting))
            assert page.screen.figures != before and not page.notice
        layout = page.screen.figures["result"]["layout"]
        assert layout["title"]["text"] and layout["xaxis"]["title"]["text"]
        assert "<li>" in page.html


@pytest.mark.slow
@every_lesson
def test_each_position_can_be_played_and_started_again(number):
    workbook = open_lesson(number)
    for name, practice in workbook.lesson.practices.items():
        page = workbook.play(name)
        for start in practice.starts:
            before = page.table
            page.handle(Click(act="start", value=start))
            assert page.table is not before and not page.notice
            assert "data-move" in page.html or "uncover" in page.html


@pytest.mark.slow
@every_lesson
def test_shipped_results_are_up_to_date(number):
    assert list(measuring.staleness(find_lesson(number))) == [], f"Run: {measuring.REMAKE} {number}"


@every_lesson
def test_a_notebook_asks_each_question_once_in_its_answer_cell(number):
    blank = copies.student_copy(source_of(number))
    assert "lesson.form(" not in str(blank)
    for name, exercise in find_lesson(number).exercises.items():
        given = {question.name: "mine" for question in exercise.questions}
        for notebook in (blank, copies.student_copy(source_of(number), {name: given})):
            words = " ".join(cells_of(notebook, "answer")[name].replace("#", "").split())
            assert [question.label for question in exercise.questions if question.label not in words] == []
