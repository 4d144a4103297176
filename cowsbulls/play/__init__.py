"""What changes during play: matches, games, hosts, the daily word and statistics."""
