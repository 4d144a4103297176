"""The compiled part of the search. Importing `solve` compiles it, or loads it from the cache."""
