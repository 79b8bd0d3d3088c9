"""Training the sense space: a large teacher, and the networks that learn from its labels."""
