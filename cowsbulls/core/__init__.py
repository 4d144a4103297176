"""The rules of the game: scoring, word lists, positions and trees."""
