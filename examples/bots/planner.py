#!/usr/bin/env python3
"""A platformer bot that searches: the host simulates changes to its plan, and it keeps the best."""

import json
import random
import sys

DEPTH, TRIES = 48, 40


def changed(plan: list[str], actions: list[str]) -> list[str]:
    """The plan up to some frame, and from there a plain run with a few other actions in it."""
    kept = random.randrange(DEPTH)
    return plan[:kept] + random.choices(actions, weights=[20, 2, 1], k=DEPTH - kept)


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        random.seed(message["seed"])
        actions, plan = message["actions"], ["run"] * DEPTH
        print(json.dumps({"ready": True}), flush=True)
    elif message["type"] == "act":
        lines = [plan] + [changed(plan, actions) for _ in range(TRIES)]
        print(json.dumps({"simulate": lines}), flush=True)
    elif message["type"] == "simulated":
        values = [result["value"] for result in message["results"]]
        best = lines[values.index(max(values))] if values else plan
        plan = best[1:] + ["run"]
        print(json.dumps({"action": best[0]}), flush=True)
