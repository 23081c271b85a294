"""The site: one small Django app for each subject."""
