"""The teacher's own phone as a remote for one lesson."""
