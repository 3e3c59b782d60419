"""What each game's templates work out in Python. They see it under the game's name."""
