"""Help for a person: repairs of wrong replies, hints and reviews."""
