"""The senses of words, whether they were induced or read from a dictionary."""
