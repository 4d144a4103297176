"""Serving the app with Voila."""
