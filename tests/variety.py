"""Random player counts and switches, for tests that must cover them all."""

import petlab
from petlab.pages.forms import Form, read_value


def random_options(definition, rng, share=0.3):
    """Each switch, with that chance, at another value; numbers stay near their default."""
    options = {}
    for control in Form(definition.options).controls():
        if control.name in ("turn_cap", "starting_seat") or rng.random() > share:
            continue
        if control.choices and (text := rng.choice(list(control.choices))):
            options[control.name] = read_value(definition.options, control.name, text)
        elif control.kind == "integer" and control.value:
            near = int(control.value) + rng.choice((-1, 1))
            least, most = control.least, control.most
            if (least is None or near >= least) and (most is None or near <= most):
                options[control.name] = near
    return options


def random_game(definition, rng, players=None, **fixed):
    """A game that can be set up, at a random player count, starting seat and switches."""
    for _ in range(200):
        count = players or rng.choice(definition.players)
        options = {**random_options(definition, rng), "starting_seat": rng.randrange(count), **fixed}
        try:
            return petlab.new_game(definition, count, rng.getrandbits(32), **options)
        except petlab.SetupError:
            continue  # such as more players than one deck seats
    raise AssertionError(f"{definition.name} cannot be set up for {players} players")
