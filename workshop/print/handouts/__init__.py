"""A lesson's printables."""
