"""Whatever a student did to their notebook, what gets marked is a clean copy with their own work in it."""

import html
from copy import deepcopy

from petlab.course import copies
from petlab.course.copies import Cell, Notebook, role_of, text_of


def written_answers(cells: list[Cell]) -> dict[str, str]:
    """Each as plain text. One that was pasted twice has all its different versions."""
    found: dict[str, dict[str, None]] = {}
    for cell in cells:
        role, name = role_of(cell)
        if role == "written" and (text := text_of(cell).replace(copies.UNWRITTEN, "").strip()):
            found.setdefault(name, {})[html.unescape(text)] = None
    return {name: "\n\n".join(versions) for name, versions in found.items()}


def mended(cells: list[Cell], blank: Notebook) -> Notebook:
    """`blank` with the answers in `cells`, and with the student's own code where it stood among them."""
    notebook, written = deepcopy(blank), written_answers(cells)
    code = _code_by_exercise(cells, {text_of(cell).strip() for cell in blank["cells"]})
    notebook["cells"] = []
    for cell in deepcopy(blank["cells"]):
        role, name = role_of(cell)
        if role == "written" and name in written:
            cell["source"] = copies.as_text(written[name])
        elif role == "answer" and name in code:
            *before, cell["source"] = code[name]
            notebook["cells"] += [_code_cell(f"own-{name}-{nth}", text) for nth, text in enumerate(before)]
        elif copies.PART.fullmatch(text_of(cell).strip()) or copies.SIMULATION in cell["metadata"].get(
            "tags", ()
        ):
            cell["metadata"]["tags"] = [
                *cell["metadata"].get("tags", ()),
                "skip-execution",
            ]  # no mark needs it
        notebook["cells"].append(cell)
    return notebook


def _code_by_exercise(cells: list[Cell], given: set[str]) -> dict[str, list[str]]:
    """The code that is not as it was `given`, by the exercise that it leads up to."""
    found: dict[str, list[str]] = {}
    waiting: list[str] = []
    for cell in cells:
        (role, name), text = role_of(cell), text_of(cell)
        is_own = not role and cell["cell_type"] == "code" and not cell["metadata"].get("nbgrader")
        if (is_own or role == "answer") and text.strip() and text.strip() not in given:
            waiting.append(text)
        if role in ("answer", "check"):
            found.setdefault(name, []).extend(waiting)
            waiting = []
    return {name: texts for name, texts in found.items() if texts}


def _code_cell(name: str, text: str) -> Cell:
    empty: Cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    return empty | {"id": name, "source": text}
