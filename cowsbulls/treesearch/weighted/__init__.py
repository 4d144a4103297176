"""The search for the least weighted mean: a plain kernel behind the tuned ones' interface."""
