# Sourced by each folder's `run`, from the root of the repository. What they install goes under target/outside.
set -euo pipefail
outside=$PWD/target/outside
name=$(basename "$(dirname "$0")")
here=tests/outside/$name work=$outside/$name
mkdir -p "$work"
TILTYARD_BIN=$(realpath -m "${TILTYARD_BIN:-target/debug/tiltyard}")
export TILTYARD_BIN no_proxy=127.0.0.1 PYTHONPYCACHEPREFIX=$outside/bytecode MYPY_CACHE_DIR=$work/mypy
export PYTEST_ADDOPTS="--quiet -p no:cacheprovider"

# The scripts may run side by side, and these installers may not.
alone() { flock "$outside/installing" "$@"; }

# Puts a Python with these packages first on the PATH.
python_with() {
  alone bash -c '[ -x "$0/bin/uv" ] || { python3 -m venv "$0" && "$0/bin/pip" install --quiet uv==0.14.0; }' "$outside/uv"
  export PATH=$work/venv/bin:$outside/uv/bin:$PATH VIRTUAL_ENV=$work/venv
  [ -x "$VIRTUAL_ENV/bin/python" ] || uv venv --quiet --no-managed-python "$VIRTUAL_ENV"
  uv pip install --quiet "$@"
}

from_debian() {
  local root=()
  [ "$(id -u)" = 0 ] || root=(sudo)
  alone "${root[@]}" bash -c 'apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null' - "$@"
}

from_conda_forge() {
  export PATH=$work/conda/bin:$PATH
  [ ! -d "$work/conda/bin" ] || return 0
  command -v micromamba >/dev/null || { echo "Install $*, or micromamba." >&2; exit 1; }
  alone micromamba create --quiet --yes --prefix "$work/conda" --channel conda-forge "$@"
}

# `.ci/run` has everything fetched while the program compiles.
stop_if_only_installing() { [ -z "${ONLY_INSTALL:-}" ] || exit 0; }
