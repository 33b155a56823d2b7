#!/usr/bin/env python3
"""A shuffleboard bot: it knocks off the weight that is beating it, or else lays up in an open lane."""

import json
import math
import sys
from typing import Any


def choose(seen: dict[str, Any]) -> dict[str, float]:
    table, weights = seen["table"], [weight for weight in seen["weights"] if weight["state"] == "in_play"]
    leader = max(weights, key=lambda weight: weight["y"], default=None)
    if leader and leader["team"] != seen["team"]:
        x, distance = max(-0.21, min(0.21, leader["x"])), table["length"] + 1
    else:
        x = max([0, -0.15, 0.15], key=lambda lane: min([0.1] + [abs(other["x"] - lane) for other in weights]))
        distance = table["length"] - 0.3
    return {"x": x, "speed": math.sqrt(2 * table["friction"] * 9.81 * distance), "aim": 0, "spin": 0}


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print(json.dumps({"ready": True}), flush=True)
    elif message["type"] == "act":
        print(json.dumps({"action": choose(message["observation"])}), flush=True)
