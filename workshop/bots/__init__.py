"""Players that see only a seat's view, and the solver."""
