"""The teacher's guide, which the console shows with no internet."""
