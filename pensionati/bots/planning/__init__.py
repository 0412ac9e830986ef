"""How the planner and the searcher score a position."""
