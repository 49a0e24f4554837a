#!/bin/sh
# Makes an empty .venv/ with Python 3.11 to 3.13, unless there is one. $PYTHON chooses which.
set -eu
.venv/bin/python -m pip --version >/dev/null 2>&1 && exit 0
for python in ${PYTHON:-python3 python3.13 python3.12 python3.11}; do
    "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))' \
        2>/dev/null || continue
    "$python" -c 'import ensurepip' 2>/dev/null || sh scripts/system-packages.sh venv
    exec "$python" -m venv .venv
done
echo "Everwhen needs Python 3.11, 3.12 or 3.13. Install one, or name it: make PYTHON=/path/to/python" >&2
exit 1
