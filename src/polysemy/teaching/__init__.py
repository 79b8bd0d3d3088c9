"""Changing a built model: examples, edits, and carrying both over to a rebuild."""
