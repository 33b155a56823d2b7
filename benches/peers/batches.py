"""Runs a second in Mesa's `batch_run`, of a model that rolls a die as `examples/dice.rs` does."""

import time

import mesa

RUNS_EACH = 3000


class Dice(mesa.Model):
    def __init__(self, bonus: float) -> None:
        super().__init__()
        self.bonus, self.score = bonus, 0.0
        self.datacollector = mesa.DataCollector({"score": "score", "win": lambda model: model.score > 4})

    def step(self) -> None:
        self.score = self.random.randint(1, 6) + self.bonus
        self.datacollector.collect(self)
        self.running = False


def runs_a_second() -> float:
    bonuses = [half / 2 for half in range(10)]
    started = time.perf_counter()
    rows = mesa.batch_run(Dice, {"bonus": bonuses}, iterations=RUNS_EACH, display_progress=False)
    return len(rows) / (time.perf_counter() - started)
