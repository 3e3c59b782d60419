"""A lesson as files: spreadsheets, records and the report."""
