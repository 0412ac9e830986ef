"""Pictures of the game, in matplotlib alone.

The centre of cell (column, row) is at x=column, y=row, and y grows downwards.
"""
