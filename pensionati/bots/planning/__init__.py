"""How the planner scores a position."""
