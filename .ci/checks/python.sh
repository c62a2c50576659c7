#!/usr/bin/env bash
# The Python package builds as one abi3 wheel, which passes its tests and the docs' examples in a fresh environment.
set -euo pipefail
cache=${XDG_CACHE_HOME:-$HOME/.cache}/automaze-ci
# Its own build folder, since its features differ from the main crate's.
export CARGO_TARGET_DIR=$cache/python-target PYTHONDONTWRITEBYTECODE=1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
manifest=(--manifest-path python/Cargo.toml)
pip=("$PYTHON" -m pip --quiet --disable-pip-version-check)

cargo fmt "${manifest[@]}" --check
# Cargo goes by modification times, which say nothing when the cache has served another clone.
cargo clean "${manifest[@]}" --quiet --locked --package automaze --package automaze-python
PYO3_PYTHON=$PYTHON cargo clippy "${manifest[@]}" --quiet --locked -- -D warnings
"$PYTHON" -m ruff format --check --quiet --no-cache python
"$PYTHON" -m ruff check --quiet --no-cache python

# Not for release, which would take minutes.
"${pip[@]}" wheel --no-deps --wheel-dir "$folder" --config-settings build-args='--locked --profile dev' ./python
"$PYTHON" -m venv --without-pip "$folder/venv"
fresh=$folder/venv/bin/python
"${pip[@]}" --python "$fresh" install --no-compile "$folder"/automaze-*-abi3-*.whl
"$fresh" -c 'import automaze; assert automaze.learn(automaze.make("key-and-door")).plan()'
"${pip[@]}" --python "$fresh" install --no-compile aalpy==2.0.0 minigrid==3.4.0 matplotlib==3.11.2 pytest==9.2.0

(cd python && "$PYTHON" -m mypy --python-executable "$fresh" --no-error-summary --cache-dir "$cache/mypy-python" .)
PYTHONPYCACHEPREFIX=$folder/bytecode PYTHONDONTWRITEBYTECODE='' "$fresh" -m pytest --quiet python/tests
