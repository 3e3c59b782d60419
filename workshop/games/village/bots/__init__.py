"""The Village's bot. docs/developers/bots.md says how it thinks."""
