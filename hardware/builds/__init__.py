"""The shipped builds, which are the one source of pin numbers."""
