"""Pictures of senses, in SVG."""
