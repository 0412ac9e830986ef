"""Panels as web pages with no code in sight, for this machine or for a local network."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
