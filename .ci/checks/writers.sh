#!/usr/bin/env bash
# We read what pyformlang, automata-lib and AALpy really write, or refuse it as what it is.
set -euo pipefail

"$PYTHON" "$(dirname "$0")/writers.py" "$AUTOMAZE"
