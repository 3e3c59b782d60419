"""Backing up, restoring, and saving everything to one file."""
