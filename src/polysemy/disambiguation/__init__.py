"""Choosing among a word's senses: one file for each method."""
