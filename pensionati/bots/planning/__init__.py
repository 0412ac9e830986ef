"""How the planner and the searcher scorer a position."""
