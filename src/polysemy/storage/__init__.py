"""Plain records of settings and arrays, and the folders that keep them."""
