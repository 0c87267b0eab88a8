# Prints a line per limit on regulators, from 1 to 5, with BoolNet's Best-Fit error for each gene.
# The argument is one 0/1 time series, with a row per point.
suppressMessages(library(BoolNet))
series <- t(as.matrix(read.table(commandArgs(trailingOnly = TRUE)[1])))
for (limit in 1:5) {
  found <- reconstructNetwork(series, method = "bestfit", maxK = limit)
  cat(sapply(found$interactions, function(rules) rules[[1]]$error), "\n")
}
