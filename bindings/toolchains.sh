# shellcheck shell=bash disable=SC2034  # The scripts that source this file use its variables.
# Sourced by bindings/build and ci/bindings: each language's toolchain, installed under build/ if it is missing.
# shellcheck source=ci/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../ci/common.sh"

output=$PWD/build/packages

need_python() {
  need_conda python python=3.12 matplotlib-base mypy nanobind numpy pip pytest scikit-build-core
  python=$PWD/build/python/bin/python
  # With the flags, the compiler's name and the depth of folder of the release preset, ccache has the engine already.
  pip_build=(--no-build-isolation --no-deps -C build-dir=build/wheel -C cmake.define.CMAKE_CXX_COMPILER=c++
    -C cmake.define.CMAKE_CXX_COMPILER_LAUNCHER=ccache -C cmake.define.NAVSIM_WERROR=ON)
}

need_node() {
  command -v npm >/dev/null || need npm
  [[ tests/bindings/js/node_modules -nt tests/bindings/js/package-lock.json ]] ||
    quietly npm ci --prefix tests/bindings/js --no-audit --no-fund
  PATH=$PWD/tests/bindings/js/node_modules/.bin:$PATH
}

need_emscripten() {
  need_conda emscripten emscripten=4.0.9
  need_conda binaryen binaryen=121  # The one that comes with Emscripten is too old for it.
}

need_dotnet() {
  need_conda dotnet dotnet-sdk=8
  export DOTNET_ROOT=$PWD/build/dotnet/lib/dotnet DOTNET_CLI_HOME=$PWD/build/dotnet/home
  export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
  export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
  PATH=$DOTNET_ROOT:$PATH
  # Nothing is downloaded, and no compiler is left running.
  dotnet_build=(--configuration Release --source "$output" --disable-build-servers -p:NuGetAudit=false)
}
