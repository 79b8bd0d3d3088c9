"""The transformer, and its vectors for words and senses."""
