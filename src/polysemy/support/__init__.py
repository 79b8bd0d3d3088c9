"""Errors, arrays, files, progress and the executors."""
