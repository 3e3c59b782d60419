"""A teacher's classes, and their students in a lesson."""
