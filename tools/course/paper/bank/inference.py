"""Chapters 11 to 16: standard errors, confidence intervals and tests."""

from math import hypot, sqrt

import numpy as np
from numpy.random import Generator

from rocauc import ROC
from rocauc.plot import svg
from tools.course.paper.bank.question import (
    NONNEGATIVE,
    Question,
    draw_choice,
    draw_proportion,
    register_question,
)
from tools.course.paper.formatting import (
    format_labels,
    format_list,
    format_number,
    format_table,
)


@register_question("delong_standard_error", chapter=11)
def generate_standard_error_question(rng: Generator) -> Question:
    m, n = draw_choice(rng, 10, 16, 20, 25), draw_choice(rng, 50, 80, 100, 200)
    var_positive, var_negative = draw_proportion(rng, 4, 9), draw_proportion(rng, 3, 9)
    return Question(
        f"The placement values of {m} positives have variance {var_positive}, and "
        f"those of {n} negatives have variance {var_negative}. What is DeLong's "
        "standard error of the AUC?",
        sqrt(var_positive / m + var_negative / n),
        f"It is the square root of {var_positive}/{m} + {var_negative}/{n}.",
        {
            "Adds the standard errors, not the variances": (
                sqrt(var_positive / m) + sqrt(var_negative / n)
            ),
            "Forgets the square root": var_positive / m + var_negative / n,
            "Divides by all the cases": sqrt((var_positive + var_negative) / (m + n)),
            "Treats the pairs as independent": sqrt(
                (var_positive + var_negative) / (m * n)
            ),
            "Gives the standard deviation of single placement values": sqrt(
                var_positive + var_negative
            ),
            "Divides both variances by the smaller class": sqrt(
                (var_positive + var_negative) / m
            ),
        },
        decimals=3,
    )


@register_question("more_negatives", chapter=11)
def generate_class_size_question(rng: Generator) -> Question:
    se_positive, se_negative, factor = (
        draw_proportion(rng, 3, 8),
        draw_proportion(rng, 3, 8),
        draw_choice(rng, 4, 9, 16, 100),
    )
    se_total, sqrt_factor = hypot(se_positive, se_negative), sqrt(factor)
    return Question(
        "In a study, the positives alone give the AUC a standard error of "
        f"{se_positive}, and the negatives alone {se_negative}. You collect {factor} "
        "times as many negatives, and no more positives. What is the standard error "
        "now?",
        hypot(se_positive, se_negative / sqrt_factor),
        "Only the negatives' variance component shrinks: "
        f"√({se_positive}² + {se_negative}²/{factor}).",
        {
            "Thinks that more negatives make up for few positives": (
                se_total / sqrt_factor
            ),
            "Divides the standard error by the factor itself": se_total / factor,
            "Gives the negatives' component alone": se_negative / sqrt_factor,
            "Thinks that negatives do not help at all": se_total,
            "Adds the standard errors, not the variances": (
                se_positive + se_negative / sqrt_factor
            ),
            "Shrinks the wrong class's component": hypot(
                se_positive / sqrt_factor, se_negative
            ),
        },
        decimals=3,
        inputs=(se_positive, se_negative, factor),
    )


@register_question("plain_interval", chapter=12)
def generate_wald_interval_question(rng: Generator) -> Question:
    auc, se = draw_proportion(rng, 62, 82), draw_proportion(rng, 3, 7)
    n_samples, (bound_name, sign) = (
        draw_choice(rng, 60, 80, 100, 150),
        draw_choice(rng, ("lower", -1), ("upper", 1)),
    )
    signed_se = sign * se
    return Question(
        f"A study of {n_samples} cases finds an AUC of {auc}, with a standard error "
        f"of {se}. What is the {bound_name} bound of the 95% Wald interval?",
        auc + 1.96 * signed_se,
        f"The interval is {auc} ± 1.96 × {se}.",
        {
            "Uses a margin of one standard error": auc + signed_se,
            "Divides the standard error by √n again": (
                auc + 1.96 * signed_se / sqrt(n_samples)
            ),
            "Uses a margin of 95% of a standard error": auc + 0.95 * signed_se,
            "Uses the interval's width as its margin": auc + 3.92 * signed_se,
            "Uses a margin of three standard errors": auc + 3 * signed_se,
            "Takes the standard error for a variance": auc + sign * 1.96 * sqrt(se),
        },
        decimals=3,
    )


@register_question("coverage", chapter=12)
def generate_coverage_question(rng: Generator) -> Question | None:
    true_auc, study_count = draw_proportion(rng, 62, 72), 20
    estimates = rng.normal(true_auc, 0.06, study_count)
    margins = rng.uniform(0.06, 0.11, study_count)
    # Widen an interval whose bound is too close to `true_auc` to be read from the figure.
    margins += 0.025 * (abs(abs(estimates - true_auc) - margins) < 0.012)
    above_count, below_count = (
        sum(estimates - margins > true_auc),
        sum(estimates + margins < true_auc),
    )
    panel = svg.Panel(
        "Twenty intervals, and a dashed line at the true AUC",
        svg.Axis(0.35, 1, "AUC", grid=False),
        svg.Axis(-1, study_count, ticks=()),
        size=(270, 260),
    )
    panel.rule(x=true_auc, color=svg.FOREGROUND, name="true AUC")
    for row, (estimate, margin) in enumerate(zip(estimates, margins)):
        panel.line(
            [estimate - margin, estimate + margin], row, width=1.5, name="intervals"
        )
    panel.dots(estimates, range(study_count), radius=3)
    if max(estimates + margins) > 1 or min(estimates - margins) < 0.35:
        return None
    return Question(
        f"Each of {study_count} simulated studies computed a confidence interval at a "
        "nominal level of 95%. The dashed line is the true AUC. What is the coverage "
        "in this simulation?",
        1 - (above_count + below_count) / study_count,
        f"Of the {study_count} intervals, {below_count} lie below the true AUC and "
        f"{above_count} above.",
        {
            "Gives the nominal level": 0.95,
            "Counts the intervals that exclude the true AUC": (
                above_count + below_count
            )
            / study_count,
            "Overlooks the intervals above the true AUC": 1 - below_count / study_count,
            "Overlooks the intervals below the true AUC": 1 - above_count / study_count,
            "Counts the estimates above the true AUC": np.mean(estimates > true_auc),
            "Counts the estimates below the true AUC": np.mean(estimates < true_auc),
        },
        figure=panel,
    )


@register_question("cases_for_a_margin", chapter=13)
def generate_sample_size_question(rng: Generator) -> Question:
    n_positive, ratio = draw_choice(rng, 20, 24, 30, 40, 50), draw_choice(rng, 2, 3, 4)
    target_margin, factor = draw_proportion(rng, 2, 5), draw_choice(rng, 2, 3, 4, 5)
    required_count = n_positive * factor**2
    return Question(
        f"A pilot study of {n_positive} positives and {ratio * n_positive} negatives "
        f"has a margin of error of {format_number(target_margin * factor)}. You "
        f"want {target_margin}, with the same allocation ratio. About how many "
        "positives must the new study have?",
        required_count,
        f"The margin must shrink by a factor of {factor}, so {n_positive} × {factor}².",
        {
            "Thinks that the margin is inversely proportional to the sample size": (
                n_positive * factor
            ),
            "Takes the root where the square is needed": n_positive * sqrt(factor),
            "Counts only the extra positives": required_count - n_positive,
            "Counts the cases of both classes": required_count * (1 + ratio),
            "Counts the negatives": required_count * ratio,
            "Takes the target margin for the whole width": required_count * 4,
        },
        decimals=0,
        bounds=NONNEGATIVE,
        inputs=(n_positive, factor),
    )


@register_question("resampled_auc", chapter=14)
def generate_resample_question(rng: Generator) -> Question | None:
    labels = rng.permutation([1, 1, 1, 0, 0, 0])
    scores, indices = np.sort(rng.permutation(9)[:6] + 1)[::-1], rng.integers(6, size=6)
    n_positive, unique_indices = labels[indices].sum(), np.unique(indices)
    if n_positive in (0, 6):
        return None
    auc, pair_count = (
        ROC(labels[indices], scores[indices]).auc,
        n_positive * (6 - n_positive),
    )
    deduplicated_auc = ROC(labels[unique_indices], scores[unique_indices]).auc
    unique_pair_count = (
        labels[unique_indices].sum() * (1 - labels[unique_indices]).sum()
    )
    if auc < 0.3 or ROC(labels, scores).auc < 0.5:
        return None
    return Question(
        f"A bootstrap resample draws cases {format_list(indices + 1)} from this "
        "table. What is the AUC of the resample?"
        + format_table(
            {"Case": range(1, 7), "Label": format_labels(labels), "Score": scores}
        ),
        auc,
        f"With each case as often as it was drawn, {format_number(auc * pair_count)} "
        f"of the {n_positive} × {6 - n_positive} pairs are concordant.",
        {
            "Thinks that a resample has the sample's AUC": ROC(labels, scores).auc,
            "Counts a repeated case only once": deduplicated_auc,
            "Divides by the sample's nine pairs": auc * pair_count / 9,
            "Counts repeats in the numerator only": (
                auc * pair_count / unique_pair_count
            ),
            "Counts the discordant pairs": 1 - auc,
            "Divides by every pair of cases, whatever their labels": (
                auc * pair_count / 15
            ),
        },
        inputs=(*labels, *np.sort(indices + 1)),
    )


@register_question("percentile_interval", chapter=14)
def generate_percentile_interval_question(rng: Generator) -> Question:
    percentages = [0, 2.5, 5, 10, 20, 50, 80, 90, 95, 97.5, 100]
    values = (
        draw_proportion(rng, 45, 55)
        + np.cumsum(rng.integers(2, 5, len(percentages))) / 100
    )
    percentiles, level = dict(zip(percentages, values)), draw_choice(rng, 80, 90)
    tail = (100 - level) / 2
    width = percentiles[100 - tail] - percentiles[tail]
    rows = {
        "Below": [f"{s}%" for s in percentages],
        "AUC": [format_number(v, 2) for v in values],
    }
    return Question(
        "The table gives the percentage of bootstrap replicates below each AUC. "
        f"How wide is the {level}% percentile interval?{format_table(rows)}",
        width,
        f"Exclude {format_number(tail)}% in each tail: {percentiles[100 - tail]:.2f} − "
        f"{percentiles[tail]:.2f}.",
        {
            "Excludes twice as much as it should": (
                percentiles[level] - percentiles[100 - level]
            ),
            "Takes the whole range": percentiles[100] - percentiles[0],
            "Excludes half as much as it should": (
                percentiles[100 - tail / 2] - percentiles[tail / 2]
            ),
            "Gives the margin of error": width / 2,
            "Measures from the median to one bound": (
                percentiles[100 - tail] - percentiles[50]
            ),
            "Excludes only the upper tail": percentiles[100 - tail] - percentiles[0],
        },
    )


@register_question("left_out_cases", chapter=15)
def generate_out_of_bag_question(rng: Generator) -> Question | None:
    labels = np.repeat([1, 0], 6)
    labels, scores = labels[np.argsort(-rng.normal(labels))], np.arange(12, 0, -1)
    draw_counts = rng.multinomial(12, [1 / 12] * 12)
    is_out_of_bag = draw_counts == 0
    if not (
        1 < labels[is_out_of_bag].sum() < is_out_of_bag.sum() - 1
        and 0 < labels @ draw_counts < 12
    ):
        return None
    in_bag_point = ROC(labels.repeat(draw_counts), scores.repeat(draw_counts)).youden()
    out_of_bag_roc = ROC(labels[is_out_of_bag], scores[is_out_of_bag])
    if in_bag_point.youden_j <= 0:
        return None
    out_of_bag_point = out_of_bag_roc.at(in_bag_point.threshold)
    return Question(
        "The table says how often a resample drew each case. On the resample, the "
        f"threshold {format_number(in_bag_point.threshold)} has the highest Youden's "
        "J. What is its out-of-bag J?"
        + format_table(
            {
                "Score": scores,
                "Label": format_labels(labels),
                "Times drawn": draw_counts,
            }
        ),
        out_of_bag_point.youden_j,
        "On the out-of-bag cases, TPR is "
        f"{out_of_bag_point.tp}/{out_of_bag_roc.n_positive} and FPR is "
        f"{out_of_bag_point.fp}/{out_of_bag_roc.n_negative}.",
        {
            "Gives the apparent J": in_bag_point.youden_j,
            "Evaluates the threshold on all the cases": ROC(labels, scores)
            .at(in_bag_point.threshold)
            .youden_j,
            "Gives the out-of-bag accuracy": out_of_bag_point.accuracy,
            "Subtracts specificity, not FPR": (
                out_of_bag_point.tpr - out_of_bag_point.specificity
            ),
            "Subtracts the wrong way round": -out_of_bag_point.youden_j,
            "Thinks that a chosen threshold is worth nothing on new cases": 0,
        },
        bounds=(-1, 1),
    )


@register_question("paired_z", chapter=16)
def generate_paired_z_question(rng: Generator) -> Question:
    difference, se = draw_proportion(rng, 2, 6), draw_proportion(rng, 2, 5)
    r = draw_choice(rng, 0.6, 0.7, 0.75, 0.8, 0.9)
    variance = 2 * se**2 * (1 - r)
    return Question(
        f"On one test set, two AUCs differ by {difference}, and each has a standard "
        f"error of {se}. From one test set to the next, their correlation is {r}. "
        "What is the test statistic <i>z</i> of the paired test?",
        difference / sqrt(variance),
        f"The variance of the difference is 2 × {se}² − 2 × {r} × {se}². Divide the "
        "difference by its square root.",
        {
            "Ignores the correlation": difference / se / sqrt(2),
            "Adds the standard errors, as overlapping intervals do": (
                difference / se / 2
            ),
            "Uses one AUC's standard error": difference / se,
            "Adds the covariance": difference / se / sqrt(2 + 2 * r),
            "Counts only one AUC's variance": difference / sqrt(variance / 2),
            "Multiplies one standard error by 1 − correlation": difference
            / se
            / (1 - r),
            "Shrinks the unpaired standard error by the correlation": (
                difference / (se * sqrt(2) * (1 - r))
            ),
        },
        bounds=NONNEGATIVE,
        inputs=(difference, se, r),
    )


@register_question("reading_a_gap", chapter=16)
def generate_difference_interval_question(rng: Generator) -> Question:
    min_effect, is_significant, is_negligible = (
        draw_choice(rng, 20, 30, 40),
        *rng.integers(2, size=2),
    )
    high = min_effect + rng.integers(3, 9) * (-1 if is_negligible else 4)
    low = rng.integers(2, 9) * (1 if is_significant else -1)

    def format_conclusion(is_significant: bool, is_negligible: bool) -> str:
        significance = "significant" if is_significant else "not significant"
        importance = "is too small" if is_negligible else "may be enough"
        return f"It is {significance}, and {importance} to matter."

    return Question(
        "Two models' confidence intervals overlap. The 95% interval for the "
        f"difference between their AUCs runs from {format_number(low / 1000, 3)} to "
        f"{format_number(high / 1000, 3)}. Only a difference of {min_effect / 1000} "
        "or more would matter. What can you say of the difference?",
        format_conclusion(is_significant, is_negligible),
        f"The interval {'excludes' if is_significant else 'includes'} zero, and "
        f"its upper bound is {'below' if is_negligible else 'above'} "
        f"{min_effect / 1000}.",
        {
            "Judges by the overlap of the two intervals"
            if is_significant
            else "Takes a sample difference for a population difference": format_conclusion(
                not is_significant, is_negligible
            ),
            "Judges the size without the interval's upper bound": format_conclusion(
                is_significant, not is_negligible
            ),
            "Confuses significant with important"
            if is_significant == is_negligible
            else "Misreads both bounds of the interval": format_conclusion(
                not is_significant, not is_negligible
            ),
        },
    )


@register_question("many_models", chapter=16)
def generate_familywise_error_question(rng: Generator) -> Question:
    model_count, alpha = int(rng.integers(5, 19)), draw_choice(rng, 0.05, 0.1)
    p_no_rejection = (1 - alpha) ** model_count
    return Question(
        f"You test {model_count} new models against the old one, and none truly "
        f"differs from it. The tests are independent, each at a significance level of "
        f"{alpha}. What is the family-wise error rate?",
        1 - p_no_rejection,
        f"The probability of no type I error is {1 - alpha}<sup>{model_count}</sup>.",
        {
            "Thinks that the level covers all the tests": alpha,
            "Adds the type I error rates": model_count * alpha,
            "Gives the probability of no type I error": p_no_rejection,
            "Gives Bonferroni's level": alpha / model_count,
            "Gives the probability of exactly one type I error": (
                model_count * alpha * p_no_rejection / (1 - alpha)
            ),
            "Gives each tail the whole level": 1 - (1 - 2 * alpha) ** model_count,
        },
        decimals=3,
    )
