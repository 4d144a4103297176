"""Word lists: the built-in ones, recipes for a list, and reading a person's file."""
