"""The app's panels. They show a match and hold no rules of the game."""
