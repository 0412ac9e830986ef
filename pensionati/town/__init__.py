"""The town: its cells, its graph, and the look-up tables that the engine derives from it."""
