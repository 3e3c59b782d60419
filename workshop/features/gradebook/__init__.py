"""Grades, marking, and what each student did, lesson by lesson."""
