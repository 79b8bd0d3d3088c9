"""A model's folder, its formats and their migrations."""
