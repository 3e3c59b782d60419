"""Which font draws each character, and how much room it takes."""
