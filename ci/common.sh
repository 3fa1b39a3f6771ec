# shellcheck shell=bash
# Sourced by the scripts beside it: strict mode, the project's root as the working folder, and packages.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

build_packages=(g++ cmake ninja-build ccache pkg-config libbenchmark-dev libcli11-dev libcpp-httplib-dev
  libfmt-dev libglm-dev libhwy-dev libstb-dev libtbb-dev libutf8proc-dev libxxhash-dev libyaml-cpp-dev
  libzstd-dev nlohmann-json3-dev)
test_packages=(curl libgtest-dev libgmock-dev locales python3-jsonschema python3-yaml)

# Installs those of the named Debian packages that are missing.
need() {
  local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

need_to_build() { need "${build_packages[@]}" "$@"; }
need_to_test() { need_to_build "${test_packages[@]}" "$@"; }

# configure PRESET [CMAKE ARGUMENTS]
configure() { cmake --preset "$@" --log-level=WARNING >/dev/null; }

# build PRESET [BUILD ARGUMENTS]
build() { cmake --build --preset "$@" --parallel "$(nproc)"; }
