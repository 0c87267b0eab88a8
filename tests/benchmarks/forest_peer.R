# Prints the seconds that ranger takes for GENIE3's forests of the first TARGETS genes.
# Usage: Rscript forest_peer.R LEVELS TREES TARGETS THREADS
arguments <- commandArgs(TRUE)
levels <- as.matrix(read.table(arguments[1]))
counts <- as.integer(arguments[-1])
library(ranger)
weights <- function(target) {
  response <- levels[, target] / sd(levels[, target])
  ranger(x = levels[, -target], y = response, num.trees = counts[1], min.node.size = 1,
         mtry = floor(sqrt(ncol(levels) - 1)), importance = "impurity", num.threads = 1,
         write.forest = FALSE, oob.error = FALSE, verbose = FALSE)$variable.importance
}
timing <- system.time(found <- parallel::mclapply(seq_len(counts[2]), weights, mc.cores = counts[3]))
stopifnot(all(vapply(found, is.numeric, TRUE)))
cat(timing[["elapsed"]], "\n")
