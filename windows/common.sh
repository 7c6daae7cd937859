# What the scripts of this folder share. They run inside the environment of ./run.
# shellcheck shell=bash disable=SC2034
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
environment=$(dirname "$(dirname "$(command -v ninja || true)")")
export FIELDSCOPE_WINDOWS_CACHE=${FIELDSCOPE_WINDOWS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/fieldscope/windows}
cache=$FIELDSCOPE_WINDOWS_CACHE
prefix=$cache/libraries
build=$root/build/windows
mingw=x86_64-w64-mingw32
PATH=$PATH:$cache/cross/bin

fail() {
  echo "$*" >&2
  exit 1
}

# Installs those of the conda-forge packages that the cross compiler's environment lacks.
need_conda_packages() {
  local package missing=() tool verb=create
  for package; do compgen -G "$cache/cross/conda-meta/${package%%[=>]*}-[0-9]*.json" >/dev/null || missing+=("$package"); done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  tool=$(command -v "${MAMBA_EXE:-micromamba}" || command -v mamba || command -v conda ||
    command -v "${XDG_CACHE_HOME:-$HOME/.cache}/fieldscope/micromamba/bin/micromamba") ||
    fail "Building for Windows needs micromamba, mamba or conda on the PATH."
  [[ -d $cache/cross/conda-meta ]] && verb=install
  echo "Installing ${missing[*]}" >&2
  "$tool" "$verb" --yes --quiet --prefix "$cache/cross" --override-channels --channel conda-forge "${missing[@]}" >&2
}

need_compiler() { need_conda_packages gxx_win-64=14; }

need_debian_packages() {
  command -v apt-get >/dev/null || fail "Building for Windows needs Debian, for its sources and its Wine."
  local package missing=() as_root=()
  for package; do [[ $(dpkg-query -Wf '${Status}' "$package" 2>&1) == *' installed' ]] || missing+=("$package"); done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  [[ $EUID == 0 ]] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
