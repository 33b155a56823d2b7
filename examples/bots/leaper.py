#!/usr/bin/env python3
"""A bot for the classic platformer. It heads right, and jumps at walls, pits and enemies."""

import json
import sys
from typing import Any

RIGHT, SPEED, JUMP = 2, 8, 16


def choose(seen: dict[str, Any]) -> int:
    runner, tiles = seen["runner"], seen["tiles"]
    column, row = int(runner["x"] // 16) - tiles["left"], int(runner["y"] // 16) - tiles["top"]
    has_wall = any(tile not in "-o%" for tile in tiles["rows"][row][column + 1 : column + 4])
    has_pit = all(line[column + 1] in "-o" for line in tiles["rows"][row + 1 :])
    has_enemy = any(0 < other["x"] - runner["x"] < 64 for other in seen["sprites"])
    # Jump must be let go between two jumps, and held for a high one.
    jumps = runner["lift"] > 0 or (runner["can_jump"] and (has_wall or has_pit or has_enemy))
    return RIGHT + SPEED + (JUMP if jumps else 0)


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print(json.dumps({"ready": True}), flush=True)
    elif message["type"] == "act":
        print(json.dumps({"action": choose(message["observation"])}), flush=True)
