"""A teacher's own cards."""
