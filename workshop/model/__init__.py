"""What is stored about lessons and classes, and pure functions on it."""
