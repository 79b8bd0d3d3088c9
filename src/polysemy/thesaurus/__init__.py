"""The graph that joins each word to its most similar words."""
