"""Playtests: many games between bots, as tables. ``pensionati.drawing.plots`` draws them.

Workers import ``running.playing`` and what it needs, which is neither pandas nor SciPy.
"""
