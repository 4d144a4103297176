"""Cows and Bulls. A cow is a right letter in the right place, a bull one in the wrong place."""

__version__ = "0.1.0"
