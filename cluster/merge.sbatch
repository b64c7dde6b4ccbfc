#!/bin/bash
#SBATCH --job-name=gridmill-merge
#SBATCH --requeue
# The job that `submit` starts once every task of the array has ended.
set -euo pipefail

count=$1 folder=$2 name=$3 output=$4
shards=()
for task in $(seq "$count"); do shards+=("$folder/$task-$name"); done
exec gridmill merge --output="$output" "${shards[@]}"
