"""The card workshop: change a deck, try it, and take it to the other pages or away as a sheet."""
