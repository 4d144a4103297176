"""One panel for each tab, and what they all share."""
