"""Ways to choose a guess. A strategy is any callable from a position to a guess."""
