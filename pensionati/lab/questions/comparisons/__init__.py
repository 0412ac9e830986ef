"""The answers of ``compare``: for one variant, and for several."""
