#!/usr/bin/env bash
# Installs what is missing, builds bni, and runs its demo, tests or linters.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
    cat <<'TEXT'
Usage: ./build.sh [demo | test | lint]
  (nothing)  build build/bin/bni
  demo       build, then generate data, infer networks, score them and write reports
  test       build and run the tests; set BNI_DATA for those that need reference data
  lint       run clang-format, clang-tidy, shellcheck, ruff and mypy
TEXT
}

# Takes the names of lists in packages/.
install_packages() {
    local list package missing=() as_root=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This system has no apt, so install the counterparts of packages/*.txt yourself." >&2
        return
    fi
    for list in "$@"; do
        while read -r package; do
            [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
                missing+=("$package")
        done <"packages/$list.txt"
    done
    ((${#missing[@]})) || return 0
    echo "Installing: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Debian 12 has no ruff.
find_ruff() {
    PATH=$PATH:$PWD/build/ruff/bin
    command -v ruff >/dev/null && return
    if ! command -v micromamba >/dev/null; then
        echo "The linters need ruff. Install it, for example with: pipx install ruff" >&2
        return 1
    fi
    echo "Installing: ruff" >&2
    micromamba create -y -q -p "$PWD/build/ruff" -c conda-forge ruff
}

# Takes ON or OFF, for the tests.
configure() {
    cmake --preset release -DBNI_BUILD_TESTS="$1" --log-level=WARNING >/dev/null
}

build() {
    configure "$1"
    cmake --build build --parallel "$(nproc)"
}

# Takes patterns of file names.
sources() {
    git ls-files -z --cached --others --exclude-standard -- "$@"
}

lint() {
    sources '*.c' '*.h' '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror
    sources '*.sh' .ci/run | xargs -0 shellcheck
    ruff check --no-cache --quiet
    ruff format --no-cache --check --quiet
    sources '*.py' | xargs -0 -r mypy --cache-dir build/mypy
    configure ON
    run-clang-tidy -p build -j "$(nproc)" -quiet -extra-arg=-Wno-unknown-warning-option \
        >build/clang-tidy.log 2>&1 || {
        grep -A3 -E 'error: |warning: ' build/clang-tidy.log
        return 1
    }
    echo "The linters found nothing."
}

case ${1:-build} in
build)
    install_packages build
    build OFF
    echo "Built build/bin/bni. Try: ./build.sh demo"
    ;;
demo)
    install_packages build
    build OFF
    set -x
    build/bin/bni run examples/studies/demo.json -o out/demo-study
    build/bin/bni infer datasets/demo -o out/demo
    ;;
test)
    install_packages build test
    build ON
    GTEST_BRIEF=1 ctest --preset release --parallel "$(nproc)" --no-tests=error
    ;;
lint)
    install_packages build test lint
    find_ruff
    lint
    ;;
-h | --help) usage ;;
*)
    usage >&2
    exit 2
    ;;
esac
