"""What changes during play: matches, hosts, and what a visitor keeps between visits."""
