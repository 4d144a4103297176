"""What is kept: documents, saved games, links, trees, and where they go."""
