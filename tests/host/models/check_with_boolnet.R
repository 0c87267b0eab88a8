# Usage: Rscript check_with_boolnet.R MODEL...
# Loads each .bnet or .sbml file, and steps the states in MODEL.states:
# lines of 0 and 1, a state and its expected successor in turn. Fails at the first difference.
library(BoolNet)
for (file in commandArgs(trailingOnly = TRUE)) {
  load <- if (endsWith(file, ".sbml")) loadSBML else loadNetwork
  # Without `symbolic`, BoolNet would tabulate every rule.
  network <- load(file, symbolic = grepl("wide", basename(file)))
  states <- as.matrix(read.table(paste0(file, ".states")))
  stopifnot(length(network$genes) == ncol(states))
  for (row in seq(1, nrow(states), by = 2)) {
    found <- stateTransition(network, unname(states[row, ]))
    if (any(found != states[row + 1, ])) stop("another successor in ", file)
  }
}
