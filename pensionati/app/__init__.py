"""Panels as web pages with no code in sight, for this machine or for a local network."""

from pensionati.app.running import serve

__all__ = ["serve"]
