"""One server for many teachers."""
