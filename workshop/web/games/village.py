"""What the Village's screens work out in Python."""
