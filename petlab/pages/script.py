"""The script that shows pages in a browser."""

from importlib.resources import files

PARTS = ("screen.js", "table/sounds.js", "table/motion.js", "table/table.js", "lesson/drafts.js")


def screen_script() -> str:
    """One module, which exports `showScreen`. A page that has no table needs screen.js alone."""
    return "".join((files("petlab.pages") / part).read_text("utf-8") for part in PARTS)
