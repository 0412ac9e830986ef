"""The game itself: tiles, rules, positions, the kinds of move, history and views."""
