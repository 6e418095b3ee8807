"""Monte Carlo simulations.

Each ``simulate_`` function takes a random generator and a setting, and yields one dict
of outcomes per replication: whether an interval covered the true value, whether a test
rejected, or an estimation error. Unless its signature says otherwise, a setting is
(score distribution, true AUC, design, *parameters of the design).
"""

from functools import cache
from itertools import islice, product

import numpy as np
from scipy import stats
from scipy.special import ndtr

from benchmarks.coverage import designs
from benchmarks.coverage.populations import get_population
from rocauc import (
    ROC,
    UndefinedStatisticError,
    auc_by,
    compare,
    compare_unpaired,
    cross_validated,
    sample_size,
)

RATES = ("sensitivity", "specificity", "ppv", "npv", "lr_positive", "lr_negative", "f1")
RESAMPLE_COUNT = 400
BOOTSTRAP_OPTIONS = {"n_resamples": RESAMPLE_COUNT, "progress": False}
TEST_BOOTSTRAP_OPTIONS = {"n_resamples": 200, "progress": False}


def estimate_percentages(simulation, setting, replication_count, seed=2027):
    """Return the mean of each outcome over `replication_count` replications, in percent."""
    replications = simulation(np.random.default_rng(seed), *setting)
    outcomes = list(islice(replications, replication_count))
    return {
        name: 100 * np.mean([outcome[name] for outcome in outcomes])
        for name in outcomes[0]
    }


def _generate_rocs(rng, distribution, auc, design, *parameters):
    while True:
        y, draw_latent, options = design(rng, *parameters)
        yield ROC(
            y,
            get_population(distribution, auc).compute_scores(y, draw_latent()),
            **options,
        )


def _compute_true_roc(distribution, auc, design, *parameters):
    return get_population(distribution, auc).compute_true_roc(
        designs.get_prevalence(design, *parameters)
    )


def simulate_auc_intervals(rng, distribution, auc, design, *parameters):
    for roc in _generate_rocs(rng, distribution, auc, design, *parameters):
        outcome = {"AUC": auc in roc.auc_interval()}
        if design is designs.draw_fixed:
            outcome["AUC by DeLong"] = auc in roc.auc_interval(method="delong")
        yield outcome


def simulate_published_intervals(rng, distribution, auc, *design):
    for roc in _generate_rocs(rng, distribution, auc, *design):
        yield {"AUC": auc in roc.auc_interval(method="delong")}


def simulate_curve_intervals(rng, *setting):
    """Yield the coverage of each rate where the other is 0.7, 0.9 and 0.97."""
    return generate_curve_coverage(
        _compute_true_roc(*setting), _generate_rocs(rng, *setting)
    )


def generate_curve_coverage(true_roc, rocs):
    rates = np.array([0.7, 0.9, 0.97])
    estimators = {
        "sensitivity": ROC.estimate_sensitivity,
        "specificity": ROC.estimate_specificity,
    }
    true_values = {name: f(true_roc, rates).value for name, f in estimators.items()}
    for roc in rocs:
        outcome = {}
        for name, estimator in estimators.items():
            low, high = estimator(roc, rates).interval
            covers = (low - 1e-9 <= true_values[name]) & (
                true_values[name] <= high + 1e-9
            )
            outcome |= {
                f"estimated {name}; at {rate}": c for rate, c in zip(rates, covers)
            }
        yield outcome


def simulate_rate_and_ap_intervals(rng, *setting):
    true_roc = _compute_true_roc(*setting)
    points = [true_roc.youden(), true_roc.best(min_tpr=0.9)]
    for roc in _generate_rocs(rng, *setting):
        point = points[rng.integers(2) * (points[1].fpr < 1)]
        intervals = roc.intervals_at(point.threshold)
        outcome = {
            name: getattr(point, name) in getattr(intervals, name) for name in RATES
        }
        yield outcome | {
            "AP": true_roc.average_precision in roc.average_precision_interval()
        }


def simulate_bootstrap_intervals(rng, *setting, n_resamples=RESAMPLE_COUNT):
    true_roc = _compute_true_roc(*setting)
    threshold = true_roc.youden().threshold
    statistics = {
        "AUC": lambda roc: roc.auc,
        "AP": lambda roc: roc.average_precision,
        "partial AUC": lambda roc: roc.partial_auc(fpr=(0, 0.2)),
        "TPR": lambda roc: roc.at(threshold).tpr,
        "largest J": lambda roc: roc.youden().youden_j,
        "band at FPR 0.1": lambda roc: roc.tpr_at(0.1),
        "band at FPR 0.5": lambda roc: roc.tpr_at(0.5),
        "band at FPR 0.8": lambda roc: roc.tpr_at(0.8),
    }

    def compute_statistics(roc):
        return np.array([statistic(roc) for statistic in statistics.values()])

    true_values = compute_statistics(true_roc)
    for roc in _generate_rocs(rng, *setting):
        low, high = roc.bootstrap(
            compute_statistics, n_resamples=n_resamples, rng=rng, progress=False
        ).interval()
        yield dict(
            zip(statistics, (low <= true_values + 1e-9) & (true_values - 1e-9 <= high))
        )


def simulate_threshold_validation(rng, *setting):
    """Yield the coverage of the true threshold, and the error of the validated J."""
    true_roc = _compute_true_roc(*setting)
    rules = {"Youden": ROC.youden, "TPR 0.9": lambda roc: roc.best(min_tpr=0.9)}
    true_values = {name: rule(true_roc).threshold for name, rule in rules.items()}
    for roc in _generate_rocs(rng, *setting):
        outcome = {}
        for name, rule in rules.items():
            result = roc.validate(rule, rng=rng, **BOOTSTRAP_OPTIONS)
            outcome[name] = true_values[name] in result.threshold_interval
            true_youden_j = true_roc.at(rule(roc).threshold).youden_j
            outcome[f"{name}, error in J"] = result.youden_j - true_youden_j
        yield outcome


def _generate_paired_samples(rng, distributions, aucs, design, *parameters):
    """Yield two scores per row. The last of `parameters` is their latent correlation."""
    *parameters, correlation = parameters
    while True:
        y, draw_latent, options = design(rng, *parameters)
        latent_a = draw_latent()
        latents = (
            latent_a,
            correlation * latent_a + np.sqrt(1 - correlation**2) * draw_latent(),
        )
        scores = (
            get_population(distribution, auc).compute_scores(y, z)
            for distribution, auc, z in zip(distributions, aucs, latents)
        )
        yield (y, *scores), options


def _is_significant(test, *arguments, **options):
    try:
        return test(*arguments, **options).p_value < 0.05
    except UndefinedStatisticError:  # An undefined test does not reject.
        return False


def _run_paired_tests(sample, options):
    return {
        "default": _is_significant(compare, *sample, **options),
        "DeLong": _is_significant(compare, *sample, method="delong", **options),
    }


def simulate_paired_tests(rng, distributions, aucs, *design):
    for sample, options in _generate_paired_samples(rng, distributions, aucs, *design):
        outcome = _run_paired_tests(sample, options)
        if aucs[0] != aucs[1]:
            outcome["power lost"] = int(outcome["DeLong"]) - int(outcome["default"])
        yield outcome


def simulate_contamination(rng, distributions, aucs, *design):
    """Yield rejections under a null hypothesis produced by contamination.

    The better score draws a proportion of its positives from the negatives'
    distribution, chosen so that the two true AUCs are equal.
    """
    contamination_rate = (aucs[0] - aucs[1]) / (aucs[0] - 0.5)
    for (y, a, b), options in _generate_paired_samples(
        rng, distributions, aucs, *design
    ):
        negative_scores = get_population(distributions[0], aucs[0]).compute_scores(
            False, rng.normal(size=len(y))
        )
        a = np.where(y & (rng.random(len(y)) < contamination_rate), negative_scores, a)
        yield _run_paired_tests((y, a, b), options)


def simulate_bootstrap_tests(rng, distributions, aucs, *design):
    """Yield rejections with `statistic`."""
    statistics = {
        "AP": lambda roc: roc.average_precision,
        "partial AUC": lambda roc: roc.partial_auc(fpr=(0, 0.2)),
    }
    for sample, options in _generate_paired_samples(rng, distributions, aucs, *design):
        options |= {"rng": rng, **TEST_BOOTSTRAP_OPTIONS}
        yield {
            name: _is_significant(compare, *sample, statistic=statistic, **options)
            for name, statistic in statistics.items()
        }


def simulate_subgroup_tests(rng, distribution, auc, design, *parameters):
    """Yield rejections between two random halves, which share any clusters."""
    while True:
        y, draw_latent, options = design(rng, *parameters)
        scores = get_population(distribution, auc).compute_scores(y, draw_latent())
        subgroups = auc_by(y, scores, rng.permutation(len(y)) % 2, **options)
        yield {"default": _is_significant(subgroups.compare, 0, 1)}


def simulate_unpaired_tests(rng, distributions, aucs, design_a, design_b):
    roc_generators = (
        _generate_rocs(rng, distribution, auc, *design)
        for distribution, auc, design in zip(distributions, aucs, (design_a, design_b))
    )
    for rocs in zip(*roc_generators):
        yield {"default": _is_significant(compare_unpaired, *rocs)}


def keep_all_features(coefficients):
    return coefficients


def keep_best_feature(coefficients):
    return coefficients * (np.abs(coefficients) == np.abs(coefficients).max())


def simulate_cross_validation(rng, n, select_features, n_features, separation, n_folds):
    """Yield the coverage of `cross_validated`, and rejections of `compare` with folds.

    The linear model's coefficients are the differences between the training class means.
    The estimand is the population AUC of the model fitted on all `n` rows. The test
    compares two such models on independent features, so its null hypothesis holds.
    """
    y, shift = (
        np.arange(n) % 2 == 0,
        np.full(n_features, separation / np.sqrt(n_features)),
    )
    fold = np.arange(n) // 2 % n_folds

    def fit_model(x, rows):
        return select_features(x[rows & y].mean(axis=0) - x[rows & ~y].mean(axis=0))

    while True:
        scores = np.empty((2, n))
        for model_scores in scores:
            x = rng.normal(size=(n, n_features)) + np.outer(y, shift)
            for k in range(n_folds):
                model_scores[fold == k] = x[fold == k] @ fit_model(x, fold != k)
        coefficients = fit_model(x, fold >= 0)
        true_auc = ndtr(coefficients @ shift / np.sqrt(2 * coefficients @ coefficients))
        yield {
            "interval": true_auc in cross_validated(y, scores[1], fold).interval,
            "interval by LeDell": true_auc
            in cross_validated(y, scores[1], fold, method="delong").interval,
        } | _run_fold_tests(y, scores, fold)


def _run_fold_tests(y, scores, fold):
    """Run both of `compare`'s tests, and Nadeau and Bengio's corrected t-test."""
    differences = auc_by(y, scores[0], fold).auc - auc_by(y, scores[1], fold).auc
    k = len(differences)
    standard_error = np.sqrt((1 / k + 1 / (k - 1)) * differences.var(ddof=1))
    return {
        "test": _is_significant(compare, y, *scores, folds=fold),
        "LeDell": _is_significant(compare, y, *scores, folds=fold, method="delong"),
        "Nadeau and Bengio": abs(differences.mean())
        > get_t_quantile(k - 1) * standard_error,
    }


@cache
def get_t_quantile(df):
    return stats.t.ppf(0.975, df)


def simulate_nested_cross_validation(rng, n, prevalence, shift, n_folds):
    """Yield rejections for logistic models with and without a fifth, useful feature."""
    y, fold = np.arange(n) < n * prevalence, np.arange(n) % n_folds
    while True:
        x = rng.normal(size=(n, 5)) + np.outer(y, [0.5, 0.5, 0.5, 0.5, shift])
        x, scores = np.column_stack([np.ones(n), x]), np.empty((2, n))
        for k, (model, columns) in product(range(n_folds), enumerate((x, x[:, :-1]))):
            coefficients = _fit_logistic(columns[fold != k], y[fold != k])
            scores[model, fold == k] = columns[fold == k] @ coefficients
        yield _run_fold_tests(y, scores, fold)


def _fit_logistic(x, y):
    """Return the maximum likelihood coefficients, by Newton's method."""
    coefficients = np.zeros(x.shape[1])
    for _ in range(5):
        p = 1 / (1 + np.exp(-x @ coefficients))
        coefficients += np.linalg.solve(x.T * (p * (1 - p)) @ x, x.T @ (y - p))
    return coefficients


def simulate_planned_power(rng, auc, power, ratio, null_auc=0.5):
    """Yield the achieved power minus the `power` requested from `sample_size`."""
    size = sample_size(
        auc, power=power, negatives_per_positive=ratio, null_auc=null_auc
    )
    setting = "normal", auc, designs.draw_fixed, size.n_positive, size.n_negative
    for roc in _generate_rocs(rng, *setting):
        yield {"surplus": (roc.auc_interval().low > null_auc) - power}


def simulate_planned_comparison(rng, auc, other_auc, correlation, ratio, power=0.8):
    """Like `simulate_planned_power`, for a paired comparison."""
    plan = {"other_auc": other_auc, "correlation": correlation, "power": power}
    size = sample_size(auc, negatives_per_positive=ratio, **plan)
    design = designs.draw_fixed, size.n_positive, size.n_negative, correlation
    for sample, _ in _generate_paired_samples(
        rng, ["normal"] * 2, (auc, other_auc), *design
    ):
        yield {"surplus": _is_significant(compare, *sample) - power}
