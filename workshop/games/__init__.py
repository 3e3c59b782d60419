"""One package for each game, with all of its Python but its rules. docs/games.md says how to add one."""
