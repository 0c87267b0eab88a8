# Prints BoolNet's attractors of each .bnet file: the file, the update, the basin and the states.
library(BoolNet)
set.seed(1)
for (file in commandArgs(TRUE)) {
  network <- loadNetwork(file)
  genes <- length(network$genes)
  all_states <- lapply(0:(2^genes - 1), function(s) as.integer(intToBits(s))[1:genes])
  results <- list(
    synchronous = getAttractors(network),
    asynchronous = getAttractors(network, type = "asynchronous", startStates = all_states)
  )
  for (update in names(results)) {
    for (attractor in results[[update]]$attractors) {
      states <- sapply(attractor$involvedStates, function(s) {
        paste(as.integer(intToBits(s))[1:genes], collapse = "")
      })
      cat(basename(file), update, attractor$basinSize / 2^genes, states, "\n")
    }
  }
}
