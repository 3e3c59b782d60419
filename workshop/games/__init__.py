"""One package for each game, with all of its Python but its rules. See docs/developers/games.md."""
