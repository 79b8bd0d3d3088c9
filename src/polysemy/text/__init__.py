"""Reading text: tokens, documents and corpora."""
