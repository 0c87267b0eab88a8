#!/usr/bin/env bash
# Fuzzes each reader from its seed: tests/fuzz/run.sh [SECONDS [SEED...]]. It needs clang-14,
# libclang-rt-14-dev and the usual build. Logs and findings are left in build-fuzz/work.
set -euo pipefail
cd "$(dirname "$0")/../.."
cmake --preset fuzz >/dev/null
cmake --build build-fuzz --target fuzz_reader

export BNI_PLUGIN_PATH=$PWD/build/lib/bni/plugins
seeds=("${@:2}")
((${#seeds[@]})) || seeds=(tests/fuzz/seeds/*)

fuzz() {
    local seconds=$1 name=${2##*/}
    local work=build-fuzz/work/$name
    mkdir -p "$work/corpus" "$work/input"
    cp "$2" "$work/corpus/"
    cp "$2" "$work/input/"
    BNI_FUZZ_FILE=$work/input/$name build-fuzz/tests/fuzz_reader -max_total_time="$seconds" \
        -max_len=8192 -len_control=10 -timeout=10 -artifact_prefix="$work/" "$work/corpus" >"$work/log" 2>&1 ||
        { echo "$name: a finding; see $work/log" && return 1; }
    echo "$name: $(tail -n 1 "$work/log")"
}
export -f fuzz
printf '%s\0' "${seeds[@]}" | xargs -0 -n 1 -P "$(nproc)" bash -c 'fuzz "$@"' fuzz "${1:-600}"
