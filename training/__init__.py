"""The scripts that make the fitted files in `polysemy/data`. See docs/training.md."""
