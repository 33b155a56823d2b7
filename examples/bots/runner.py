#!/usr/bin/env python3
"""A platformer bot: it jumps at walls and pits, and shoots at goombas."""

import json
import sys
from typing import Any


def choose(seen: dict[str, Any]) -> str:
    runner, tiles = seen["runner"], seen["tiles"]
    column, row = int(runner["x"]) - tiles["left"], tiles["top"] - int(runner["y"])
    is_wall = "X" in tiles["rows"][row][column + 1 : column + 3]
    is_pit = all(line[column + 1] == "-" for line in tiles["rows"][row:])
    gaps = [goomba["x"] - runner["x"] for goomba in seen["goombas"] if abs(goomba["y"] - runner["y"]) < 1]
    if seen["grounded"] and (is_wall or is_pit or any(0 < gap < 1.5 for gap in gaps)):
        return "run_and_jump"
    return "run_and_shoot" if any(0 < gap < 6 for gap in gaps) else "run"


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print(json.dumps({"ready": True}), flush=True)
    elif message["type"] == "act":
        print(json.dumps({"action": choose(message["observation"])}), flush=True)
