"""Each game's content: its cards, their wording, and the files that carry them."""
