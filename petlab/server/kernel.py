"""The program behind one served page: an IPython kernel without the parts that a page never uses."""

import logging
import sys
from importlib import import_module
from typing import Any

from petlab.engine.errors import PetlabError

# jsonschema's optional IRI grammar takes seconds to import; nobody debugs or completes code here.
UNUSED_MODULES = ("rfc3987_syntax", "debugpy", "jedi")
ERROR_FOR_VISITOR = "application/vnd.petlab.refusal+json"

log = logging.getLogger("petlab.page")


def report_error(*_args: object, **_options: object) -> None:
    """Send a traceback to the host's terminal, never to the browser. petlab's own errors are for people."""
    from IPython.display import publish_display_data

    error = sys.exception()
    if isinstance(error, PetlabError):
        log.warning("A page was refused: %s", error)
        publish_display_data({ERROR_FOR_VISITOR: {"message": str(error)}})
    else:
        log.error("A page's code failed.", exc_info=error)


def shun_unused_modules() -> None:
    sys.modules.update(dict.fromkeys(UNUSED_MODULES))  # type: ignore[arg-type]  # None refuses the import


def main() -> None:
    shun_unused_modules()
    logging.basicConfig(stream=sys.__stderr__, format="[%(name)s] %(message)s")
    logging.getLogger("Comm").setLevel(logging.ERROR)  # it warns, harmlessly, on every page load

    from ipykernel.kernelapp import IPKernelApp

    app: Any = IPKernelApp.instance(capture_fd_output=False)
    app.initialize([*sys.argv[1:], "--HistoryManager.enabled=False"])
    app.shell.showtraceback = app.shell.showsyntaxerror = report_error
    import_module("ipywidgets")  # every page asks for its widgets, even one that has none
    app.start()
