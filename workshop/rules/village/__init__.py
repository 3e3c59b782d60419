"""Open StarTer Village: its cards, its rules on phones, and its scorekeeper for paper tables."""
