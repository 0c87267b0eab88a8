# Needs the R packages BoolNet and jsonlite.
folder <- commandArgs(trailingOnly = TRUE)[1]
job <- jsonlite::fromJSON(file.path(folder, "job.json"))
samples <- read.delim(file.path(folder, "binary.tsv"))
genes <- names(samples)[-(1:3)]

series <- lapply(split(samples[genes], samples$series), t)
series <- Filter(function(points) ncol(points) > 1, series)
barred <- setdiff(genes, job$regulators)
excluded <- lapply(setNames(genes, genes), function(gene) setdiff(barred, gene))
fit <- BoolNet::reconstructNetwork(
  series, method = "bestfit", maxK = min(job$parameters$max_regulators, length(genes)),
  excludedDependencies = Filter(length, excluded)
)

# Of equally good rules take the first, with its open table entries (-1) as 0.
first <- lapply(fit$interactions, `[[`, 1)
rules <- data.frame(
  target = genes,
  regulators = sapply(first, function(rule) paste(genes[rule$input], collapse = ",")),
  table = sapply(first, function(rule) paste(pmax(rule$func, 0), collapse = ""))
)
write.table(rules, file.path(folder, "rules.tsv"), sep = "\t", row.names = FALSE)
