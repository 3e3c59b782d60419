"""Getting into a lesson."""
