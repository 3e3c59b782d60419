"""A teacher's own plans: copying and editing one, its slides, and printing it."""
