"""The default method's weights, as `benchmarks/fit_weights.py` fits them on SemCor."""

WITH_COUNTS = {
    "count": 0.73,
    "number": -0.18,
    "near": 7.6,
    "frame": 0.11,
    "overlap": 10.1,
    "self": 1.2,
}
WITHOUT_COUNTS = {"links": 0.63, "near": 7.2, "frame": 0.12, "overlap": 11.2, "self": 3.4}
