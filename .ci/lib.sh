# shellcheck shell=bash
# What the scripts beside this one share. Sourcing it enters the project's root and sets $root,
# $target, $gridmill, and $work: a scratch folder that is removed at exit.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cd "$root"
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
# shellcheck disable=SC2034
gridmill=$target/debug/gridmill
work=$(mktemp -d)

# Stops the script's own background jobs, and removes the scratch folder.
clean_up() {
  local job
  for job in $(jobs -p); do kill "$job" 2> /dev/null || true; done
  wait
  rm -rf "$work"
}
trap clean_up EXIT

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# need_debian PACKAGE...: installs those that are missing.
need_debian() {
  local package missing=() as_root=()
  for package; do
    [ "$(dpkg-query -Wf '${db:Status-Status}' "$package" 2> /dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$EUID" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# prepare_python SCRIPT REQUIREMENT...: puts a Python that has those first on PATH, and lints SCRIPT.
prepare_python() {
  local venv=$target/venv
  if ! "$venv/bin/python" -c 'import pip' 2> /dev/null; then
    python3 -c 'import ensurepip' 2> /dev/null || need_debian python3-venv
    python3 -m venv --clear "$venv"
  fi
  export PATH=$venv/bin:$PATH
  python -m pip install -q --disable-pip-version-check mypy==2.5.0 ruff==0.17.8 "${@:2}"
  ruff check -q --no-cache --line-length 110 --extend-select ANN,B,I "$1"
  ruff format -q --no-cache --line-length 110 --diff "$1"
  mypy --strict --ignore-missing-imports --no-error-summary --cache-dir "$target/mypy" "$1"
}

# use_cross_compiler TRIPLE: puts conda-forge's Rust first on PATH, able to build for TRIPLE.
use_cross_compiler() {
  local version=1.94.0 verb=create
  local prefix=$target/rust-$version
  if [ ! -d "$prefix/lib/rustlib/$1" ]; then
    command -v micromamba > /dev/null || fail "micromamba is needed, to fetch Rust for $1"
    [ ! -d "$prefix/conda-meta" ] || verb=install
    micromamba "$verb" -q -y -p "$prefix" --override-channels -c conda-forge "rust=$version" "rust-std-$1=$version"
  fi
  export PATH=$prefix/bin:$PATH CARGO_TARGET_DIR=$target/cross
}

# await SECONDS COMMAND...: repeats COMMAND until it succeeds.
await() {
  local deadline=$((SECONDS + $1))
  until "${@:2}"; do
    [ $SECONDS -lt $deadline ] || fail "gave up waiting for: ${*:2}"
    sleep 0.1
  done
}
