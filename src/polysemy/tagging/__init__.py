"""Scoring each target's candidates, and the tags that result."""
