#!/usr/bin/env bash
# With its defaults, the Gymnasium adapter learns real worlds exactly, or says why it cannot.
set -euo pipefail
export PYTHONPATH=tests/environments PYTHONDONTWRITEBYTECODE=1
adapter=("$PYTHON" examples/gymnasium_adapter.py)

table=$("$PYTHON" benches/minigrid_costs.py "$AUTOMAZE" --effort 0.1 MiniGrid-{DoorKey-5x5,GoToDoor-5x5,KeyCorridorS3R1}-v0)
echo "$table"
for states in 50 38 158; do grep -q $'\texact\t'$states$'\t' <<<"$table"; done

# The built-in scene has the language of the package's own level.
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
PYTHONPATH=benches "$PYTHON" .ci/checks/minigrid_scene.py >"$folder/door-key.json"
"$AUTOMAZE" compare door-key "$folder/door-key.json"

# gives STATUS TEXT ARGUMENT..
gives() {
    local output status=0
    output=$("$AUTOMAZE" run --effort 0.02 -- "${adapter[@]}" "${@:3}" 2>&1) || status=$?
    [[ $status = "$1" && $output = *"$2"* ]] || { echo "${*:3}: expected $1 and '$2', got $status: $output"; exit 1; }
}
gives 0 ', 34 states' minigrid:MiniGrid-Empty-5x5-v0
gives 0 ', 50 states' MiniGrid-DoorKey-5x5-v0 --view partial
gives 0 ', 39 states' CliffWalking-v1
gives 0 ', 102 states' Taxi-v4
gives 0 ', 13 states' FrozenLake-v1 is_slippery=False
gives 2 'is random' FrozenLake-v1
gives 2 'is random' MiniGrid-Dynamic-Obstacles-5x5-v0
for name in Sparse Start Cost Dense; do gives 0 ', 5 states' field_envs:$name-v0; done
gives 2 'what is success' field_envs:Dense-v0 step=1
gives 0 ', 5 states' field_envs:Dense-v0 step=1 --success end
gives 1 'found no accepted word' field_envs:OwnLimit-v0
gives 0 ', 5 states' field_envs:OwnLimit-v0 limit=5
