"""Everything that goes on paper."""
