"""Files that are made from the rules, so that a rule change shows as a diff: python -m tests.remake"""

from pathlib import Path

import petlab
from petlab.abilities.common import COMMON_WORDS
from petlab.engine.rules import SOURCE_LABELS
from petlab.games import find_game, game_names
from petlab.pages.forms import Form

ROOT = Path(__file__).parent.parent


def table(*rows):
    lines = ["| " + " | ".join(str(cell).replace("|", "\\|") for cell in row) + " |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])


def allowed(control):
    if control.choices:
        return ", ".join(f"`{choice}`" for choice in control.choices if choice)
    if control.least is None:
        return ""
    return f"from {control.least:g}" + ("" if control.most is None else f" to {control.most:g}")


def rules_page(name):
    game = find_game(name)
    players = f'`petlab.new_game("{name}")` takes {game.players[0]} to {game.players[-1]} players.'
    parts = [
        f"# {game.title}",
        "<!-- Made from the game's rule data by `python -m tests.remake`. -->",
        f"{game.blurb} {players} {game.credit}",
        "\n".join(f"{number}. {line}" for number, line in enumerate(game.how_to_play, 1)),
    ]
    for topic in dict.fromkeys(rule.topic for rule in game.rules):
        rules = [
            (f"`{rule.id}`", rule.text, SOURCE_LABELS[rule.source])
            for rule in game.rules
            if rule.topic == topic
        ]
        parts += [f"## {topic}", table(("Id", "Rule", "Source"), *rules)]
    options = [
        (
            f"`{control.name}`",
            control.label,
            f"`{control.value}`" if control.value else "",
            allowed(control),
            control.help,
        )
        for control in Form(game.options).controls()
    ]
    named = [(f"`{scenario.name}`", scenario.story) for scenario in game.scenarios]
    position = [(f"`{part}`", field.description or "") for part, field in game.position.model_fields.items()]
    parts += ["## Options", table(("Option", "On a page", "Default", "Values", "Meaning"), *options)]
    parts += ["## Scenarios", table(("Name", "Position"), *named)]
    parts += ["A position of your own has these parts.", table(("Part", "Meaning"), *position)]
    parts += ["## Cards", f"`petlab deck export {name} FILE` writes them all, each with its source."]
    return "\n\n".join(parts) + "\n"


def played(name):
    """A short game by the plainest bot, which tuning leaves alone."""
    return petlab.play_out(petlab.new_game(name, players=3, seed=2026, turn_cap=40))


def playthrough(name):
    lines = (
        f"{event.id} <{'' if event.cause is None else event.cause} [{event.rule}] {event.text}"
        for event in played(name).events
    )
    return "\n".join(lines) + "\n"


MADE_FROM_HERE = "<!-- The rest is made from the grammar by `python -m tests.remake`. -->"
ROLES = {"who": "Players", "tally": "Tallies: what a player has", "count": "Counts: what follows “for each”"}


def word_lists(words):
    for role in sorted({word.role for word in words}):
        rows = [
            ("<br>".join(dict.fromkeys(f"`{form}`" for form in word.forms)), word.help)
            for word in words
            if word.role == role
        ]
        yield from (f"### {ROLES.get(role, role.capitalize() + 's')}", table(("Say", "Meaning"), *rows))


def abilities_page(_):
    """The page's own text, and then every game's words."""
    written = (ROOT / "docs/abilities.md").read_text("utf-8").partition(MADE_FROM_HERE)[0]
    legend = (
        "N is a number, and WHO, WHOM and WHOSE are players. Words in [ ] may be left out; of ( ), say one."
    )
    parts = [written + MADE_FROM_HERE, "## Words of every game", legend, *word_lists(COMMON_WORDS)]
    for game in map(find_game, game_names()):
        if game.words:
            own = [word for role in game.words.listed().values() for word in role if word not in COMMON_WORDS]
            parts += [f"## Words of {game.title}", *word_lists(own)]
    return "\n\n".join(parts) + "\n"


def made_files():
    return {ROOT / "docs/abilities.md": (abilities_page, None)} | {
        ROOT / folder / f"{name}{suffix}": (maker, name)
        for name in game_names()
        for folder, suffix, maker in (
            ("docs/rules", ".md", rules_page),
            ("tests/playthroughs", ".txt", playthrough),
        )
    }


if __name__ == "__main__":
    for path, (maker, name) in made_files().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(maker(name), "utf-8", newline="\n")
