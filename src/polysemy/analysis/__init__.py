"""Questions about a corpus's uses of words."""
