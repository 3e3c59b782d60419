"""The form that creates a lesson or changes its settings."""
