"""Thinking about the Expedition: the open-hand solver, what is built on it, and the bot."""
