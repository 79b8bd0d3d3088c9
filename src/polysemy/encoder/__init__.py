"""The transformers, and their vectors for uses of words and for meanings."""
