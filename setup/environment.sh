# shellcheck shell=bash
# Installs the parts of environment.yml that are wanted, and fetches micromamba if there is no tool to do that with.
root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/fieldscope
# Outside the checkout, because conda's compilers break on a path with a space in it.
environment=${FIELDSCOPE_ENV:-$cache/env}
own_micromamba=$cache/micromamba/bin/micromamba

say() { echo "$*" >&2; }
fail() { say "$@" && exit 1; }

download() {
  if command -v curl >/dev/null; then
    curl --fail --location --progress-bar --connect-timeout 30 --output "$2" "$1"
  elif command -v wget >/dev/null; then
    wget --quiet --show-progress --timeout=30 --tries=2 --output-document="$2" "$1"
  else
    say "Neither curl nor wget is installed." && false
  fi
}

fetch_micromamba() (
  releases=https://github.com/mamba-org/micromamba-releases/releases
  url=${FIELDSCOPE_MICROMAMBA_URL:-$releases/latest/download/micromamba-linux-64}
  remedy="Try again, or install micromamba, mamba or conda yourself."
  say "Fetching micromamba from $url"
  mkdir -p "${own_micromamba%/*}"
  draft=$(mktemp "$own_micromamba.XXXXXX")
  trap 'rm -f "$draft" "$draft.sha256"' EXIT
  { download "$url.sha256" "$draft.sha256" && download "$url" "$draft"; } || fail "Cannot fetch micromamba. $remedy"
  read -r published _ <"$draft.sha256" || true
  [[ $(sha256sum <"$draft") == "$published  -" ]] || fail "micromamba does not match its published checksum. $remedy"
  chmod 755 "$draft"
  mv "$draft" "$own_micromamba"
)

# packages_in FILE [GROUP...] lists the packages that are in no group, and those in the given ones.
packages_in() {
  awk -v wanted=" ${*:2} " '
    /^dependencies:/ { listing = 1 }
    $1 == "#" && $2 ~ /^\[.*\]$/ { listing = index(wanted, " " substr($2, 2, length($2) - 2) " ") }
    listing && $1 == "-" { print $2 }' "$1"
}

# The environment keeps a list of what it has been asked for.
installed_packages() { [[ ! -f $environment/environment.yml ]] || packages_in "$environment/environment.yml"; }
missing_packages() { packages_in "$root/environment.yml" "$@" | grep -vxFf <(installed_packages) || true; }
has_groups() { [[ -z $(missing_packages "$@") ]]; }

install_groups() {
  has_groups "$@" && return
  [[ $(uname -sm) == "Linux x86_64" ]] || fail "./run needs x86-64 Linux, and this is $(uname -sm)."
  [[ $environment != *' '* ]] || fail "The compilers cannot live in $environment. Name a path with no space in FIELDSCOPE_ENV."
  local tool packages verb=create
  tool=$(command -v micromamba || command -v mamba || command -v conda || echo "$own_micromamba")
  if [[ $tool == "$own_micromamba" ]]; then
    [[ -x $tool ]] || fetch_micromamba || exit 1
    local -x MAMBA_ROOT_PREFIX=$cache/micromamba
  fi
  [[ -d $environment/conda-meta ]] && verb=install
  # Naming those that are there already holds them to their versions.
  mapfile -t packages < <(missing_packages "$@" && installed_packages | grep -xFf <(awk '{ print $2 }' "$root/environment.yml"))
  say "Installing into $environment: $(missing_packages "$@" | xargs)"
  "$tool" "$verb" --yes --prefix "$environment" --override-channels --channel conda-forge "${packages[@]}" \
    </dev/null >&2 || fail "${tool##*/} could not install the packages. The next ./run tries again."
  { echo dependencies: && printf '  - %s\n' "${packages[@]}"; } >"$environment/environment.yml"
  rm -f "$cache"/micromamba/pkgs/*.{conda,tar.bz2}  # They have been unpacked.
}
