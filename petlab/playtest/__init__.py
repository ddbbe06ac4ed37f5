"""Playtests: matches, where they are kept, and their results."""
