"""What room.py and kills.py share: a server process, and phones that play on it."""
