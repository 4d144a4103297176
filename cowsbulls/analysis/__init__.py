"""Tables, comparisons and plots."""
