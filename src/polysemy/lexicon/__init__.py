"""From written words to the senses that they may have."""
