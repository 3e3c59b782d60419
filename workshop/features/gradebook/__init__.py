"""What each student did, lesson by lesson."""
