"""Benchmarks: their readers, measures and baselines."""
