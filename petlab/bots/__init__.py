"""Bots. A bot is a function from a view and a random generator to one of `view.moves`."""
