"""Rounds, scores and events for any tabletop game. Its rules stay in its own box."""
