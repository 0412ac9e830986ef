"""Pictures of paths: layers over the town for the table and for figures, and heat maps."""
