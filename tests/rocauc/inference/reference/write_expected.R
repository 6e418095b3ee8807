# Write the tables in expected/. Run it from this directory:
#
#     Rscript write_expected.R path/to/doAUCcluster.R
#
# The argument is the file of that name in the iMRMC package's source.

suppressPackageStartupMessages({
  library(cvAUC)
  library(pROC)
  library(survey)
})
source(commandArgs(trailingOnly = TRUE)[1])
clustered <- read.csv("clustered.csv")

# Call `compute` on each combination of the vectors in `...`, and write one row for each.
write_table <- function(name, compute, ...) {
  settings <- expand.grid(..., stringsAsFactors = FALSE)
  results <- do.call(rbind, do.call(Map, c(compute, settings)))
  path <- file.path("expected", paste0(name, ".csv"))
  write.csv(cbind(settings, results, row.names = NULL), path, quote = FALSE, row.names = FALSE)
}

load_roc <- function(file, column) {
  table <- read.csv(file)
  roc(table$label, table[[column]], levels = c(0, 1), direction = "<")
}

write_table("cvauc", function(score, fold) {
  result <- ci.cvAUC(clustered[[score]], clustered$label, folds = clustered[[fold]])
  c(auc = result$cvAUC, se = result$se, low = result$ci[1], high = result$ci[2])
}, score = c("score_a", "score_b"), fold = c("equal_fold", "unequal_fold"))

write_table("cvauc_pooled", function(score, fold) {
  result <- ci.pooled.cvAUC(
    clustered[[score]], clustered$label, folds = clustered[[fold]], ids = clustered$patient
  )
  c(auc = result$cvAUC, se = result$se, low = result$ci[1], high = result$ci[2])
}, score = c("score_a", "score_b"), fold = c("site", "unequal_fold"))

write_table("imrmc", function(scale, groups) {
  a <- clustered[[paste0(scale, "_a")]]
  b <- clustered[[paste0(scale, "_b")]]
  single <- doAUCcluster(a, NULL, clustered$label, clustered[[groups]])
  paired <- doAUCcluster(a, b, clustered$label, clustered[[groups]])
  c(low = single$ci.bot, high = single$ci.top, difference = paired$auc.AminusB,
    se = paired$auc.se.AminusB, p = paired$p.value)
}, scale = c("score", "rating"), groups = c("patient", "site"))

# Return each row's weighted placement among the rows of its own `domain`.
compute_placements <- function(scores, domain = 0 * scores) {
  sapply(seq_along(scores), function(i) {
    others <- clustered$label != clustered$label[i] & domain == domain[i]
    direction <- 2 * clustered$label[i] - 1
    weighted.mean((1 + direction * sign(scores[i] - scores[others])) / 2, clustered$weight[others])
  })
}

# Return survey's standard error for the sum of the means of `values` in each cell.
# Every site has cases in every cell, so survey's G / (G - 1) is also Obuchowski's factor.
compute_survey_se <- function(values, unit, domain = 0) {
  data <- cbind(clustered, values, cell = paste(clustered$label, domain))
  design <- if (unit == "site") {
    svydesign(~site, weights = ~weight, data = data)
  } else {
    svydesign(~1, strata = ~cell, weights = ~weight, data = data)
  }
  sqrt(sum(vcov(svyby(~values, ~cell, design, svymean, covmat = TRUE))))
}

write_table("survey", function(scale, unit) {
  a <- clustered[[paste0(scale, "_a")]]
  b <- clustered[[paste0(scale, "_b")]]
  subgroup <- clustered$subgroup
  signed_placements <- (1 - 2 * subgroup) * compute_placements(a, subgroup)
  c(single_se = compute_survey_se(compute_placements(a), unit),
    paired_se = compute_survey_se(compute_placements(a) - compute_placements(b), unit),
    subgroup_se = compute_survey_se(signed_placements, unit, subgroup))
}, scale = c("score", "rating"), unit = c("case", "site"))

write_table("proc_one_sided", function(file, alternative) {
  a <- load_roc(file, "score_a")
  b <- load_roc(file, "score_b")
  run_test <- function(paired) {
    suppressWarnings(roc.test(a, b, method = "delong", alternative = alternative, paired = paired))
  }
  unpaired <- run_test(FALSE)
  c(paired_p = run_test(TRUE)$p.value, unpaired_p = unpaired$p.value,
    unpaired_df = unname(unpaired$parameter))
}, file = c("continuous.csv", "ratings.csv", "rare.csv"), alternative = c("greater", "less"))

write_table("proc_identical", function(file) {
  a <- load_roc(file, "score_a")
  b <- roc(a$response, exp(a$predictor), levels = c(0, 1), direction = "<")
  result <- roc.test(a, b, method = "delong")
  c(z = unname(result$statistic), p = result$p.value,
    low = result$conf.int[1], high = result$conf.int[2])
}, file = c("continuous.csv", "ratings.csv"))

write_table("proc_coords", function(file, rate) {
  curve <- load_roc(file, "score_a")
  c(sensitivity = coords(curve, rate, input = "specificity", ret = "sensitivity")[[1]],
    specificity = coords(curve, rate, input = "sensitivity", ret = "specificity")[[1]])
}, file = c("continuous.csv", "ratings.csv", "rare.csv", "near_perfect.csv"),
   rate = c(0, 0.5, 0.75, 0.9, 0.97, 1))

write_table("proc_sample_size", function(auc, ratio, level, alternative) {
  result <- power.roc.test(
    auc = auc, power = 0.9, kappa = ratio, sig.level = 1 - level,
    alternative = if (alternative == "greater") "one.sided" else "two.sided"
  )
  c(n_positive = result$ncases, n_negative = result$ncontrols)
}, auc = c(0.6, 0.85), ratio = c(0.5, 3), level = c(0.95, 0.99),
   alternative = c("two-sided", "greater"))
