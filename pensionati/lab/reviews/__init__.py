"""Going over one game with the trained bot: the chances along it, and its turning points."""
