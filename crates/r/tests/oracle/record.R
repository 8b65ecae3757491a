# Records what R itself gives for each function of the samples. Run it in this folder: Rscript record.R [FILE.R]...
# The samples that are not named keep their values.
files <- if (length(commandArgs(TRUE))) commandArgs(TRUE) else list.files("samples", "[.]R$")
others <- if ("packages.R" %in% files) c("multcomp", "emmeans", "car", "data.table", "rstatix", "ggpubr", "broom", "tidyr", "purrr")
suppressMessages(for (package in c(others, "forcats", "dplyr")) library(package, character.only = TRUE))
select <- dplyr::select
icuSetCollate(locale = "en_US")

leaves <- function(value) if (is.list(value)) do.call(c, unname(lapply(value, leaves))) else as.list(unname(as.vector(value)))
recorded <- jsonlite::read_json("recorded.json")
for (file in files) {
  scope <- new.env()
  sys.source(file.path("samples", file), scope)
  cases <- Filter(function(name) is.function(scope[[name]]) && length(formals(scope[[name]])) == 0, ls(scope))
  flat <- function(name) leaves(suppressWarnings(scope[[name]]()))
  recorded[[file]] <- sapply(cases, flat, simplify = FALSE)
}
lines <- function(cases) paste0('    "', names(cases), '": ', sapply(cases, jsonlite::toJSON, auto_unbox = TRUE, digits = I(15), na = "null", null = "null"), collapse = ",\n")
writeLines(c("{", paste0('  "', names(recorded), '": {\n', sapply(recorded, lines), "\n  }", collapse = ",\n"), "}"), "recorded.json")
