"""Pages in plain Python: each takes clicks and draws regions, and does not know what shows it."""
