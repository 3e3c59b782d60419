"""The data folder: all SQL, the backups, and erasing from both."""
