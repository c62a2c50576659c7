#!/usr/bin/env bash
# The Gymnasium adapter learns the real MiniGrid-DoorKey-5x5-v0 exactly: 50 states.
set -euo pipefail

table=$("$PYTHON" benches/minigrid_costs.py "$AUTOMAZE" MiniGrid-DoorKey-5x5-v0)
echo "$table"
grep -q $'\texact\t50\t' <<<"$table"
