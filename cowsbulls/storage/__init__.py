"""Reading and writing files, and where they live."""
