"""People's own word lists: `files` gives a table, `columns` its entries, `sifting` the words."""
