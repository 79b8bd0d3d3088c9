"""Senses and tags for the eye: pictures in SVG, and HTML for notebooks."""
