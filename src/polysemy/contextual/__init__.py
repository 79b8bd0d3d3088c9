"""Vectors from a small transformer, for words in sentences and for senses."""
