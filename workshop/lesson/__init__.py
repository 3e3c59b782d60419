"""One timed classroom sitting: its players, tables, clock and results."""
