"""A player's device."""
