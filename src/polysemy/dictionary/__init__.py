"""Senses from dictionaries: their readers, and what is computed from their glosses."""
