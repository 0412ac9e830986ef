"""Answers to a designer's questions. docs/verdicts.md describes them and their methods.

A question is an ``Inquiry``: some games to play. Each lot of games is boiled down to a ``Sample``
of measures, and a ``Result`` judges those. Only samples are saved, never what was made of them.
"""
