"""Trains Stable-Baselines3's PPO on the platformer, and measures it on levels that it has not seen."""

import argparse
import time
from pathlib import Path

import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import plyground

GAME = {"difficulty": 2}

# The environments take the seeds from here up, and the sweep takes 1, so no level is in both.
TRAINING_SEED = 1000


def train(steps: int) -> PPO:
    environments = make_vec_env("plyground/Platformer-v0", n_envs=64, seed=TRAINING_SEED, env_kwargs=GAME)
    model = PPO(
        "MlpPolicy",
        # Observations stay as they are, so the policy needs nothing but its weights afterwards.
        VecNormalize(environments, norm_obs=False),
        n_steps=256,
        batch_size=1024,
        n_epochs=4,
        learning_rate=lambda share_left: 1e-3 * share_left,
        ent_coef=0.003,
        policy_kwargs={"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},
        seed=TRAINING_SEED,
        verbose=1,
    )
    return model.learn(steps, log_interval=20)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=10_000_000, help="how long to train")
    parser.add_argument("--out", type=Path, default=Path("results/ppo"), help="a new results folder")
    arguments = parser.parse_args()

    started = time.monotonic()
    model = train(arguments.steps)
    print(f"Trained for {time.monotonic() - started:.0f} s.")
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    model.save(arguments.out.with_suffix(".zip"))

    agents = ["ppo", "random", "steady"]
    experiment = {"game": "platformer", "trials": 200, "seed": 1, "params": GAME, "sweep": {"agent": agents}}
    results = plyground.sweep(experiment, agents={"ppo": plyground.policy(model)}, out=arguments.out)
    print(results)
    results.replay(cell=0, trial=0).save(arguments.out / "ppo.html")
    print(f"Watch it in {arguments.out / 'ppo.html'}.")


if __name__ == "__main__":
    main()
