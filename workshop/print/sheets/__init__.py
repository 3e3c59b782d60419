"""Putting pieces on sheets of paper."""
