"""Copies of the data file: backups, restoring from them, and saved files."""
