"""The games, as pure functions: no I/O, clock or wording."""
