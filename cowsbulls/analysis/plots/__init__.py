"""The charts of a comparison. Each draws on the axes given, or on a new figure."""
