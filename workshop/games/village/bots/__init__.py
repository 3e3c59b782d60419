"""The Village's bot. docs/bots.md says how it thinks."""
