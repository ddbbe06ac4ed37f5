"""Serving games to playtesters: the Voila launcher and what its pages share."""
