"""Printing a game's kit from the console."""
