from .notebook_form import notebook, settings
from .ports import HOST
from .running import serve

__all__ = ["HOST", "notebook", "serve", "settings"]
