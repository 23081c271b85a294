"""The battle page: the table, and the panels beside it."""
