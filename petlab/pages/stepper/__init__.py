"""The stepper: a game event by event, with its chains, branches and win chances."""
