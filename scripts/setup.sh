# shellcheck shell=bash
# Sourced by the other scripts: installs missing packages and builds what is stale. It prints a line
# for each stage, to stderr. The tools' own output goes to a log, which is printed if one fails.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

build_packages=(catch2 cmake g++ libboost-context-dev libboost-dev libcli11-dev libcpp-httplib-dev
  libfmt-dev libhwy-dev librocksdb-dev libtbb-dev libuv1-dev ninja-build nlohmann-json3-dev pkgconf
  python3)

log=$root/build/setup.log

# Turns lines that start with [DONE/ALL] into one line of progress. Without any it prints nothing.
show_progress() {
  local line shown=-1 percent
  while IFS= read -r line; do
    [[ $line =~ ^\[([0-9]+)/([0-9]+)\]\ (Building|Linking|Generating) ]] || continue
    percent=$((100 * BASH_REMATCH[1] / BASH_REMATCH[2]))
    if [[ -t 2 ]]; then
      printf '\rchomp: compiling, %d%%' "$percent"
    else
      ((shown >= 0)) || printf 'chomp: compiling '
      printf .
    fi
    shown=$percent
  done >&2
  ((shown < 0)) || echo >&2
}

# logged COMMAND...: the log holds the output of the last one.
logged() {
  mkdir -p "$root/build"
  (set -o pipefail && "$@" </dev/null 2>&1 | tee "$log" | show_progress) && return
  cat "$log" >&2
  echo "chomp: that failed; its output is also in $log" >&2
  return 1
}

# require_packages PACKAGE...: does nothing on a system without apt.
require_packages() {
  command -v apt-get >/dev/null || return 0
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null) || true
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "chomp: installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  logged "${apt[@]}" update 2>/dev/null || true # One broken source need not stop the install.
  logged "${apt[@]}" install -y --no-install-recommends "${missing[@]}" || {
    echo "chomp: could not install them; as root, run: apt-get install ${missing[*]}" >&2
    exit 4
  }
}

# cuda_option DIRECTORY: prints the CMake argument that CUDA needs there, if any. $CHOMP_CUDA is a
# request. Without one, a new build takes CUDA only where there is a card, since nvcc is slow.
cuda_option() {
  local wanted=${CHOMP_CUDA:-}
  if [[ -z $wanted && ! -f $1/build.ninja ]]; then
    wanted=OFF
    if nvidia-smi -L >/dev/null 2>&1; then wanted=AUTO; fi
  fi
  [[ -z $wanted ]] || grep -qsxF "CHOMP_CUDA:STRING=$wanted" "$1/CMakeCache.txt" ||
    echo "-DCHOMP_CUDA:STRING=$wanted"
}

# build PRESET TARGET [CMAKE_ARGUMENT...]
build() {
  local preset=$1 target=$2 directory=$root/build/$1
  shift 2
  require_packages "${build_packages[@]}"
  mkdir -p "$directory"
  (
    cd "$root" || exit
    flock 9 # Two commands at once must not build over each other.
    cuda=$(cuda_option "$directory")
    set -- ${cuda:+"$cuda"} "$@"
    if [[ ! -f $directory/build.ninja ]] || (($#)); then
      echo "chomp: configuring build/$preset"
      logged cmake --preset "$preset" "$@" || {
        echo "chomp: install a C++20 compiler with OpenMP, CMake, Ninja, pkgconf, Python 3, RocksDB," \
          "oneTBB, Highway, Boost, libuv, CLI11, cpp-httplib, fmt, nlohmann-json and Catch2." \
          "On Debian they are: ${build_packages[*]}"
        exit 4
      }
    fi
    NINJA_STATUS='[%f/%t] ' logged cmake --build "$directory" --target "$target"
  ) </dev/null >&2 9>"$directory/.lock" || exit 4
}

# build_everything [CMAKE_ARGUMENT...]: where apt can supply them, with chomp-mpi and the Python
# module.
build_everything() {
  if command -v apt-get >/dev/null; then
    require_packages iproute2 libopenmpi-dev openmpi-bin pybind11-dev python3-dev python3-pandas
    set -- -DCMAKE_REQUIRE_FIND_PACKAGE_MPI=ON -DCHOMP_BUILD_PYTHON=ON \
      -DPython3_EXECUTABLE=/usr/bin/python3 "$@"
  fi
  build release all "$@"
}
