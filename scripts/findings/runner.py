"""How the studies' games are played."""

from dataclasses import dataclass
from pathlib import Path

from pensionati.lab.running.experiment import Experiment


@dataclass(frozen=True)
class StudyRunner:
    folder: Path
    """Where finished games are kept, for other studies to share and a stopped run to go on from."""
    jobs: int
    most_games: int | None = None

    def size(self, games: int) -> int:
        return min(games, self.most_games or games)

    def play(self, experiment: Experiment) -> Experiment:
        for key, order in experiment.orders.items():
            experiment.orders[key] = order._replace(games=self.size(order.games))
        experiment.resume(self.folder, self.jobs)
        return experiment
