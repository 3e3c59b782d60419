"""A lesson's results as files, and what is printed for its class."""
