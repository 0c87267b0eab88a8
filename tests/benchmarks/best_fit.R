# Times best-fit and reveal beside BoolNet on one thread, and compares Best-Fit's total errors.
#
#   Rscript tests/benchmarks/best_fit.R build/bin/bni [METHOD:GENES:REGULATORS]...
#
# The data are series 2 to 10 of $BNI_DATA/review/ecoli-64-1; genes past 64 come from ecoli-64-2.
# BoolNet's time is reconstructNetwork() alone. bni's times are medians of 9: the inference, as a
# study reports it, and the whole `bni infer --no-report` process.
suppressMessages(library(BoolNet))
arguments <- commandArgs(TRUE)
bni <- arguments[1]
cases <- c("best-fit:64:3", "reveal:64:3", "best-fit:64:4", "best-fit:100:3")
if (length(arguments) > 1) cases <- arguments[-1]
repeats <- 9
points <- 56

states <- do.call(cbind, lapply(c("ecoli-64-1", "ecoli-64-2"), function(name) {
  as.matrix(read.table(file.path(Sys.getenv("BNI_DATA"), "review", name, "binarised.tsv")))
}))[-seq_len(points), ]
colnames(states) <- paste0("G", seq_len(ncol(states)))

seconds <- function(work) {
  start <- Sys.time()
  force(work)
  as.numeric(Sys.time() - start, units = "secs")
}
run_bni <- function(...) stopifnot(system2(bni, c(..., "--threads 1"), stdout = FALSE, stderr = FALSE) == 0)

measure <- function(method, genes, limit) {
  folder <- tempfile()
  dir.create(folder)
  path <- function(name) file.path(folder, name)
  table <- states[, seq_len(genes)]
  write.table(cbind(Time = seq_len(points) - 1, table), path("timeseries.tsv"), sep = "\t",
              quote = FALSE, row.names = FALSE)
  writeLines(sprintf(
    '{"datasets": ["timeseries.tsv"], "seed": {"from": 1, "to": %d}, "metrics": ["dynamics"],
      "methods": [{"plugin": "%s", "max_regulators": %d}]}', repeats, method, limit), path("study.json"))
  run_bni("run", path("study.json"), "-o", path("study"))
  results <- read.delim(path("study/results.tsv"))
  inference <- median(results$seconds)
  process <- median(replicate(repeats, seconds(run_bni(
    "infer", path("timeseries.tsv"), "--no-report -o", path("out"), "--method", method,
    paste0("--set max_regulators=", limit)))))

  series <- lapply(split(seq_len(nrow(table)), (seq_len(nrow(table)) - 1) %/% points),
                   function(rows) t(table[rows, ]))
  boolnet <- seconds(found <- suppressWarnings(
    reconstructNetwork(unname(series), method = sub("-", "", method), maxK = limit)))
  errors <- c(NA, NA)
  if (method == "best-fit") {
    errors <- c(round((1 - results$one_step_accuracy[1]) * genes * length(series) * (points - 1)),
                sum(sapply(found$interactions, function(rules) rules[[1]]$error)))
  }
  data.frame(method, genes, limit, boolnet_s = boolnet, inference_ms = 1000 * inference,
             ratio = boolnet / inference, process_ms = 1000 * process,
             process_ratio = boolnet / process, errors = errors[1], boolnet_errors = errors[2])
}

options(width = 200)
for (case in strsplit(cases, ":")) {
  print(measure(case[1], as.integer(case[2]), as.integer(case[3])), digits = 4, row.names = FALSE)
}
