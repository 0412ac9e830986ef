"""One game on several devices: a page for its host, and one for each seat."""
