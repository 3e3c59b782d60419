"""Reading class lists from files and pasted text."""
