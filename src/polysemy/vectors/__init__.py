"""Word vectors: files, training and whitening."""
