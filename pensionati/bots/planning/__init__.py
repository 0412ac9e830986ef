"""How the planner and the searcher judge a position."""
