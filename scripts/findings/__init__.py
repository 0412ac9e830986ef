"""The findings: the long studies in notebooks/data, and the pages that are written from them."""
