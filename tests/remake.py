"""Files that are made from the rules, so that a rule change shows as a diff: python -m tests.remake"""

import re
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
LEGEND = "N is a number, and WHO, WHOM and WHOSE are players. Words in [ ] may be left out; of ( ), say one."
LONG_CHOICE = re.compile(r"\w+(?: / \w+){9,}")
ROLES = {
    "trigger": "Triggers",
    "cost": "Costs",
    "effect": "Effects",
    "passive": "Passives",
    "condition": "Conditions",
    "count": "Counts: what follows “for each”",
    "tally": "Tallies: what a player has",
    "who": "Players",
    "pet": "Pets",
}


def word_lists(words, level):
    """In the order in which a sentence has them."""
    for role in sorted({word.role for word in words}, key=list(ROLES).index):
        rows = [
            ("<br>".join(dict.fromkeys(f"`{form}`" for form in word.forms)), word.help)
            for word in words
            if word.role == role
        ]
        yield from (f"{level} {ROLES[role]}", table(("Say", "Meaning"), *rows))


def abilities_page(_):
    """The page's own text, and then the words that all games share."""
    written = (ROOT / "docs/abilities.md").read_text("utf-8").partition(MADE_FROM_HERE)[0]
    parts = [written + MADE_FROM_HERE, "## Words of every game", LEGEND, *word_lists(COMMON_WORDS, "###")]
    return "\n\n".join(parts) + "\n"


def words_page(name):
    game = find_game(name)
    own = [word for role in game.words.listed().values() for word in role if word not in COMMON_WORDS]
    parts = [
        f"# Words of {game.title}",
        "<!-- Made from the grammar by `python -m tests.remake`. -->",
        "Look up what a [sentence](../abilities.md) can say. The examples are petlab's own.",
    ]
    for place, sentences in game.words.examples.items():
        parts += [f"{game.words.places[place].name}:", "\n".join(f"- {one}" for one in sentences)]
    common = "The [words of every game](../abilities.md#words-of-every-game) work here too."
    page = "\n\n".join([*parts, f"{LEGEND} {common}", *word_lists(own, "##")]) + "\n"
    for choices in dict.fromkeys(LONG_CHOICE.findall(page)):  # spelled out once, at the foot
        short = " / ".join([*choices.split(" / ")[:2], "…"])
        page = page.replace(choices, short) + f"\n`{short}` stands for {choices}.\n"
    return page


def made_files():
    return {ROOT / "docs/abilities.md": (abilities_page, None)} | {
        ROOT / folder / f"{name}{suffix}": (maker, name)
        for name in game_names()
        for folder, suffix, maker in (
            ("docs/rules", ".md", rules_page),
            ("docs/words", ".md", words_page),
            ("tests/playthroughs", ".txt", playthrough),
        )
    }


if __name__ == "__main__":
    for path, (maker, name) in made_files().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(maker(name), "utf-8", newline="\n")
