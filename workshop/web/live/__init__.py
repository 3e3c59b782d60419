"""Pages that a stream keeps up to date, and what they may know of a table."""
