"""Whose the scores are, and the places, honours and ceremony that follow."""
