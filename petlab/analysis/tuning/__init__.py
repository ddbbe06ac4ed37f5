"""The tuner: what may vary, what is aimed at, the search, and the study that runs it."""
