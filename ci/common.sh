# shellcheck shell=bash
# Sourced by the scripts beside it: strict mode, the project's root as the working folder, and packages.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# Lets two build folders share what they compile alike.
export CCACHE_BASEDIR=$PWD

build_packages=(g++ cmake ninja-build ccache pkg-config libbenchmark-dev libcli11-dev libcpp-httplib-dev
  libfast-float-dev libfmt-dev libglm-dev libhwy-dev libpng-dev libpugixml-dev libstb-dev libtbb-dev
  libutf8proc-dev libxxhash-dev libyaml-cpp-dev libzstd-dev nlohmann-json3-dev zlib1g-dev fonts-dejavu-core)
test_packages=(curl libgtest-dev libgmock-dev locales parallel python3-jsonschema python3-requests python3-yaml)

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || { echo "$output" >&2; return 1; }
}

# Steps that run side by side take turns, by a lock on this file.
common=$PWD/ci/common.sh
apt_get() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  quietly flock "$common" "${as_root[@]}" apt-get -y -qq --no-install-recommends "$@"
}

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

# Installs those of the named Debian packages that are missing.
need() {
  local package missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  apt_get update
  apt_get install "${missing[@]}"
}

need_to_build() { need "${build_packages[@]}" "$@"; }
need_to_test() { need_to_build "${test_packages[@]}" "$@"; }

# configure PRESET [CMAKE ARGUMENTS]
configure() { cmake --preset "$@" --log-level=WARNING >/dev/null; }

# build PRESET [BUILD ARGUMENTS]
build() { cmake --build --preset "$@" --parallel "$(nproc)"; }
