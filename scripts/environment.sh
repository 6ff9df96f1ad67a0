# Sourced by the other scripts. `prepare EXTRAS` makes .venv ready, and speaks only on standard error.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

find_python() {
  for candidate in ${PYTHON:-} python3 python3.14 python3.13 python3.12 python3.11 python; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$candidate"
      return
    fi
  done
  echo "ramseycheck needs Python 3.11 or newer; set PYTHON to one." >&2
  return 2
}

prepare() {
  # Install again when the dependencies change or the folder moves.
  local stamp=$venv/installed-${1:-base} wanted python
  wanted="$root $(cksum <"$root/pyproject.toml")"
  [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
  echo "Setting up $venv ..." >&2
  if ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
    python=$(find_python)
    "$python" -m venv --clear "$venv" >&2
  fi
  (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable ".${1:+[$1]}") >&2
  echo "$wanted" >"$stamp"
}
