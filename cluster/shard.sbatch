#!/bin/bash
#SBATCH --job-name=gridmill-shard
#SBATCH --cpus-per-task=1
#SBATCH --requeue
# One task of the array that `submit` starts.
set -euo pipefail

count=$1 folder=$2 name=$3 command=$4
shift 4
exec gridmill "$command" --threads "$SLURM_CPUS_PER_TASK" \
  --shard "$SLURM_ARRAY_TASK_ID/$count" --output "$folder/$SLURM_ARRAY_TASK_ID-$name" "$@"
