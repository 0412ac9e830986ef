"""A designer's questions. docs/reference/methods.md describes their methods.

Each ``ask_`` function gives an ``Experiment``: some games to play. The games of each set of rules
and bots are reduced to a ``Sample``, and an ``Answer`` judges those. Only samples are saved.
"""
