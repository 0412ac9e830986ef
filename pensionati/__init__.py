"""A workbench for the rules of Scippatori & Pensionati, Remo Conzadori's board game."""

import lazy_loader

from pensionati import display

__version__ = "0.1.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

display.register(
    {
        "can_letter": "pensionati.drawing.primitives.text:can_letter",
        "format_fragment": "pensionati.publish.report:format_fragment",
        "learning_png": "pensionati.drawing.plots.learning:learning_png",
        "plot_grid": "pensionati.drawing.plots.grid:plot_grid",
        "plot_learning": "pensionati.drawing.plots.learning:plot_learning",
        "plot_review": "pensionati.drawing.plots.chances:plot_review",
        "plot_summary": "pensionati.drawing.plots.summary:plot_summary",
        "plot_sweep": "pensionati.drawing.plots.sweeps:plot_sweep",
        "plot_trials": "pensionati.drawing.plots.trials:plot_trials",
        "png": "pensionati.drawing.figures.still:png",
        "review_png": "pensionati.drawing.plots.chances:review_png",
        "side_by_side": "pensionati.drawing.figures.what_if:side_by_side",
        "summary_png": "pensionati.drawing.plots.summary:summary_png",
    }
)
