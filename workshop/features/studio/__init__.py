"""The card editor, which works from each box's own description of its sheets."""
