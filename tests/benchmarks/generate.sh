#!/bin/bash
# Times `bni generate` as a whole process: 10 series of 56 points and all knockouts, with noise.
# Usage: tests/benchmarks/generate.sh THREADS SEEDS GENES...   (after: bni datasets fetch sources)
set -euo pipefail

threads=$1
seeds=$2
shift 2
bni=${BNI:-$(dirname "$0")/../../build/bin/bni}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

TIMEFORMAT=%R
printf 'genes\tseed\tseconds\n'
for genes in "$@"; do
    for seed in $(seq "$seeds"); do
        printf '%s\t%s\t' "$genes" "$seed"
        {
            time "$bni" generate -o "$scratch/data" --source sources/ecoli.tsv --genes "$genes" \
                --preset review --set experiments=timeseries,knockouts \
                --seed "$seed" --threads "$threads" >"$scratch/log" 2>&1
        } 2>&1 || { cat "$scratch/log" >&2; exit 1; }
    done
done
