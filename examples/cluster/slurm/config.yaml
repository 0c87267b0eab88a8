# A Snakemake 7 profile that submits each shard with sbatch. It does without --slurm, which in
# Snakemake 7.21 leaves the working folder unquoted.
cluster: >-
  mkdir -p logs && sbatch --parsable --job-name=bni-{wildcards.number}
  --nodes=1 --ntasks=1 --cpus-per-task={threads}
  --mem={resources.mem_mb} --time={resources.runtime}
  --output=logs/shard-{wildcards.number}.log --open-mode=append

# Snakemake appends the job's id. squeue needs no accounting database. While the controller does
# not answer, a job counts as running. One that it has forgotten is judged by its shard.json.
cluster-status: >-
  status() {
  queue=$(squeue --me --noheader --states=all --format='%i %T') || { echo running; return; };
  case $(echo "$queue" | sed -n "s/^${1%%;*} //p") in
  COMPLETED|'') echo success;;
  BOOT_FAIL|CANCELLED|DEADLINE|FAILED|NODE_FAIL|OUT_OF_MEMORY|PREEMPTED|TIMEOUT) echo failed;;
  *) echo running;;
  esac; }; status
cluster-cancel: scancel
max-status-checks-per-second: 1

# For each shard: megabytes and minutes.
default-resources:
  - mem_mb=4000
  - runtime=240
jobs: 100
keep-going: true
rerun-incomplete: true
# A shared file system may show a node's files late.
latency-wait: 60
