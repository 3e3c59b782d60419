"""What the Expedition's screens work out in Python."""
