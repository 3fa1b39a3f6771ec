# shellcheck shell=bash
# Sourced by the scripts beside it: strict mode, the project's root as the working folder, and packages.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
# Lets two build folders share what they compile alike.
export CCACHE_BASEDIR=$PWD

build_packages=(g++ cmake ninja-build ccache pkg-config libbenchmark-dev libcli11-dev libcpp-httplib-dev
  libfast-float-dev libfmt-dev libglm-dev libhwy-dev libpng-dev libpugixml-dev libstb-dev libtbb-dev
  libutf8proc-dev libxxhash-dev libyaml-cpp-dev libzstd-dev nlohmann-json3-dev zlib1g-dev fonts-dejavu-core)
source_packages=(fmtlib highway libpng1.6 libzstd pugixml utf8proc xxhash yaml-cpp zlib)
test_packages=(curl libgtest-dev libgmock-dev locales parallel python3-jsonschema python3-requests python3-yaml)

# Shows a command's output only if it fails.
quietly() {
  local printed
  printed=$("$@" 2>&1) || { echo "$printed" >&2; return 1; }
}

fail() {
  echo "error: $1" >&2
  exit 1
}

# commit_tree FOLDER: a new bare repository, whose one commit is this tree as it is now.
commit_tree() {
  git init --quiet --bare --initial-branch main "$1"
  git --git-dir "$1" --work-tree "$root" add --all
  git --git-dir "$1" --work-tree "$root" -c user.name=ci -c user.email= commit --quiet --no-gpg-sign --message navsim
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

# need_conda NAME PACKAGE...: installs the packages into build/NAME, unless they are there already.
need_conda() {
  local prefix=$PWD/build/$1
  [[ $(cat "$prefix/packages" 2>/dev/null) != "${*:2}" ]] || return 0
  rm -rf "$prefix"
  quietly micromamba create --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}"
  echo "${*:2}" >"$prefix/packages"
}

# private_apt FOLDER ARGUMENTS...: apt-get with lists of its own, which downloads into the folder.
private_apt() (
  mkdir -p "$1/lists/partial" "$1/cache/archives/partial"
  cd "$1"
  apt-get -qq -o "Dir::State::lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" -o Dir::State::status=/dev/null \
    -o Debug::NoLocking=true -o "APT::Sandbox::User=$(id -un)" "${@:2}"
)

# Unpacks Debian's sources of the libraries' dependencies into build/sources, for cmake/from-source.cmake. They
# are those of the last point release.
need_sources() {
  local root=$PWD/build/sources package packages=("${source_packages[@]}")
  [[ $(cat "$root/packages" 2>/dev/null) != "${packages[*]}" ]] || return 0
  need dpkg-dev
  rm -rf "$root"
  private_apt "$root" update
  # shellcheck disable=SC2016  # apt expands these.
  private_apt "$root" indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Label: Debian' |
    sort --unique >"$root/sources.list"
  local sources=(-o "Dir::Etc::sourcelist=$root/sources.list" -o Dir::Etc::sourceparts=-)
  private_apt "$root" "${sources[@]}" update
  quietly private_apt "$root" "${sources[@]}" source --download-only "${packages[@]}"
  for package in "${packages[@]}"; do
    quietly dpkg-source --extract "$root/${package}"_*.dsc "$root/$package"
  done
  echo "${packages[*]}" >"$root/packages"
}

# configure PRESET [CMAKE ARGUMENTS]
configure() { cmake --preset "$@" --log-level=WARNING --no-warn-unused-cli >/dev/null; }

# build PRESET [BUILD ARGUMENTS]
build() { cmake --build --preset "$@" --parallel "$(nproc)"; }
