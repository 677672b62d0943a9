#!/usr/bin/env bash
# Runs the vector kernels' tests and the bench signatures on an emulated 64-bit ARM processor.
# It checks results, and says nothing about speed.
#
# Usage: benchmarks/check_aarch64.sh [FOLDER]
# FOLDER keeps the ARM Python between runs. The script needs pip, micromamba, and Debian's
# packages qemu-user and libc6-arm64-cross.
set -euo pipefail
folder=$(realpath -m "${1:-build/aarch64}")
cd "$(dirname "$0")/.."

if [ ! -x "$folder/bin/python" ]; then
    micromamba create --quiet --yes --prefix "$folder" --platform linux-aarch64 \
        --channel conda-forge python=3.13 numba
fi
if [ ! -d "$folder/extra" ]; then
    python3 -m pip install --quiet --target "$folder/extra" --python-version 3.13 \
        --platform manylinux2014_aarch64 --platform manylinux_2_28_aarch64 --only-binary :all: \
        hypothesis platformdirs pytest rich typer
fi

arm_python() {
    PYTHONPATH="src:$folder/extra" NUMBA_CACHE_DIR="$folder/cache" \
        qemu-aarch64 -cpu neoverse-n1 -L /usr/aarch64-linux-gnu "$folder/bin/python" "$@"
}

arm_python -c '
import platform, numba
from cardlab.beggar.engines.vector.processor import INSTRUCTIONS
print(platform.machine(), INSTRUCTIONS, "Python", platform.python_version(), "Numba", numba.__version__)
assert INSTRUCTIONS == "NEON"
'
arm_python -m pytest -v tests/beggar/engines/vector/test_kernel.py tests/test_benchmark.py
