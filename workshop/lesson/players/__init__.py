"""Who is in a lesson, and where they sit."""
