"""A table's games: dealing, moves, timers and bots."""
