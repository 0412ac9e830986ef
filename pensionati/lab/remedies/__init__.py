"""Changes worth trying against a health check's problems, found by trying them."""
