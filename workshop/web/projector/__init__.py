"""The screen that the whole room sees."""
