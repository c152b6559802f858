"""The user's files: found in folders and archives, and opened as text."""
