"""Starts nbgrader in a process of its own, which goes on if the teacher's page is closed."""

import os
import subprocess
import sys
import sysconfig
from importlib.util import find_spec

from petlab.engine.errors import PetlabError
from petlab.playtest.store import Store, lesson_rows

# jsonschema's optional IRI grammar would take seconds to import.
START = (
    "import runpy, sys; sys.modules['rfc3987_syntax'] = None; "
    "runpy.run_module('petlab.course.nbgrading', run_name='__main__')"
)
OF_A_VISIT = ("PETLAB_", "QUERY_STRING", "SCRIPT_NAME", "SERVER_SOFTWARE", "JPY_")


def start_marking(store: Store, classroom: int) -> "subprocess.Popen[bytes]":
    if find_spec("nbgrader") is None:
        raise PetlabError(
            "Marking needs nbgrader. Install it where petlab is, with “pip install nbgrader”, and try again."
        )
    for row in lesson_rows.work_of_class(store, classroom):
        if row.fault:
            lesson_rows.note_fault(store, row.student_id, row.lesson, "")
    env = {name: value for name, value in os.environ.items() if not name.startswith(OF_A_VISIT)}
    env["PATH"] = sysconfig.get_path("scripts") + os.pathsep + env.get("PATH", "")  # nbgrader runs alembic
    env["JUPYTER_PREFER_ENV_PATH"] = "1"  # the kernel that has petlab
    command = [sys.executable, "-P", "-c", START, str(store.path.resolve().parent), str(classroom)]
    return subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, start_new_session=True)
