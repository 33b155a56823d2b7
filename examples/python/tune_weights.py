"""Tunes the weights that guide a coarse search with Optuna, for the share of the level that it covers."""

import argparse

import optuna

import plyground

AGENT = {"agent": "lookahead", "d": 48, "k": 12}
WEIGHTS = ["torched", "stomped", "fireballs", "jumps"]


def progress(weights: dict[str, float], seed: int, levels: int) -> float:
    params = AGENT | {"options": {"weights": weights}}
    return plyground.evaluate("platformer", params, trials=levels, seed=seed)["progress"]


def objective(trial: optuna.Trial) -> float:
    return progress({name: trial.suggest_int(name, -10, 10) for name in WEIGHTS}, seed=1, levels=40)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--candidates", type=int, default=60, help="how many sets of weights to try")
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=1))
    study.optimize(objective, n_trials=parser.parse_args().candidates)

    # The best of many has had luck on its own levels, so it is measured again on others.
    usual, tuned = (progress(weights, seed=2, levels=200) for weights in ({}, study.best_params))
    print(f"The best weights are {study.best_params}.")
    print(f"On new levels they cover {tuned:.1%}, and the usual weights {usual:.1%}.")


if __name__ == "__main__":
    main()
