# Times `bni attractors` beside BoolNet on one thread, and checks that they find the same attractors.
#
#   Rscript tests/benchmarks/attractors.R build/bin/bni CASE [SECONDS] [PATTERN]
#
# CASE is exhaustive, sampled or sat (random networks), or models, asynchronous or fixed-points (the
# files in $BNI_DATA/models whose names match PATTERN). Either side is stopped after SECONDS (60).
# bni's time is its whole process; BoolNet's is getAttractors() alone.
suppressMessages(library(BoolNet))
arguments <- commandArgs(TRUE)
bni <- arguments[1]
case <- arguments[2]
limit <- if (length(arguments) > 2) as.numeric(arguments[3]) else 60
pattern <- if (length(arguments) > 3) arguments[4] else ""

timed <- function(work) {
  start <- Sys.time()
  value <- work
  list(value = value, seconds = as.numeric(Sys.time() - start, units = "secs"))
}

# Each attractor as one string, so that lists compare as sets.
attractor_key <- function(states) paste(sort(states), collapse = " ")

run_bni <- function(file, options) {
  output <- tempfile()
  run <- timed(system2(bni, c("attractors", shQuote(file), "--json --threads 1", options,
                              paste0("--set max_seconds=", limit)), stdout = output, stderr = FALSE))
  stopifnot(run$value == 0)
  json <- gsub("[[:space:]\"]", "", paste(readLines(output), collapse = ""))
  lists <- function(name) {
    found <- regmatches(json, gregexpr(paste0("(?<=[{,]", name, ":\\[)[^]]*"), json, perl = TRUE,
                                       useBytes = TRUE))
    strsplit(found[[1]], ",")
  }
  list(seconds = run$seconds, exact = grepl("exact:true", json), genes = lists("genes")[[1]],
       keys = vapply(lists("states"), attractor_key, ""))
}

# NULL if BoolNet fails or does not finish. It runs in a child, which can be stopped.
run_boolnet <- function(file, genes, options) {
  job <- parallel::mcparallel(silent = TRUE, {
    network <- suppressWarnings(loadNetwork(file))
    set.seed(1)
    run <- timed(do.call(getAttractors, c(list(network, returnTable = FALSE), options)))
    position <- match(genes, network$genes)
    state_text <- function(words) paste(as.integer(intToBits(words))[position], collapse = "")
    keys <- vapply(run$value$attractors, function(attractor) {
      attractor_key(apply(attractor$involvedStates, 2, state_text))
    }, "")
    list(seconds = run$seconds, keys = keys)
  })
  answer <- parallel::mccollect(job, wait = FALSE, timeout = limit)
  if (is.null(answer)) {
    tools::pskill(job$pid, tools::SIGKILL)
    suppressWarnings(parallel::mccollect(job))
  }
  if (is.list(answer[[1]])) answer[[1]] else NULL
}

compare <- function(file, ours, theirs = NULL) {
  force(file)  # or R would make a random network inside the timed call
  mine <- run_bni(file, ours)
  peer <- if (!is.null(theirs)) run_boolnet(file, mine$genes, theirs)
  cat(sprintf("%-48s %3d genes  bni %7.3f s %5d %-9s", basename(file), length(mine$genes),
              mine$seconds, length(mine$keys), if (mine$exact) "exact" else "not exact"))
  if (!is.null(peer)) {
    cat(sprintf(" BoolNet %7.3f s %5d  shared %5d  ratio %6.1f", peer$seconds, length(peer$keys),
                length(intersect(mine$keys, peer$keys)), peer$seconds / mine$seconds))
    stopifnot(!mine$exact || all(peer$keys %in% mine$keys))
  } else if (!is.null(theirs)) {
    cat(" BoolNet gave no answer")
  }
  cat("\n")
}

random_network <- function(genes, regulators, seed) {
  set.seed(seed)
  file <- file.path(tempdir(), sprintf("random-n%d-k%d-%d.bnet", genes, regulators, seed))
  saveNetwork(generateRandomNKNetwork(genes, regulators, readableFunctions = TRUE), file)
  file
}

models <- list.files(file.path(Sys.getenv("BNI_DATA"), "models"), paste0(pattern, ".*\\.bnet$"),
                     full.names = TRUE)
sat <- list(method = "sat.exhaustive")
switch(case,
  exhaustive = compare(random_network(25, 3, 1), "--search exhaustive", list(method = "exhaustive")),
  sampled = for (seed in 1:3) {
    compare(random_network(100, 2, seed), "--search sampled --set starts=10000",
            list(method = "random", startStates = 10000))
  },
  sat = for (seed in 1:5) compare(random_network(100, 2, seed), "--search sat", sat),
  models = for (file in models) compare(file, "--search sat", sat),
  asynchronous = for (file in models) {
    compare(file, "--simulator asynchronous", list(type = "asynchronous", startStates = 1000))
  },
  "fixed-points" = for (file in models) compare(file, "--search fixed-points"),
  stop("unknown case: ", case)
)
