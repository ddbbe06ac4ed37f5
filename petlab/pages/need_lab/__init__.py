"""The need lab: build a Dungeon Petz shop, give out its need cards, and watch them resolve."""
