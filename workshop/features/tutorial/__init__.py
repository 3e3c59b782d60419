"""A tutorial for each game, and practice against bots. Both are played in a private room."""
