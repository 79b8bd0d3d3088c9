"""Finding senses with no labels."""
