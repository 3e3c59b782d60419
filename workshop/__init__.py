"""Run a room full of tabletop games against the clock."""
