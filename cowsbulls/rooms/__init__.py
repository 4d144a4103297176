"""Rooms: a challenge whose word the server keeps, with how everyone did."""
