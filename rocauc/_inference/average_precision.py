"""A confidence interval for average precision (AP)."""

import math

from rocauc._core.areas import compute_average_precision, count_at_or_above
from rocauc._core.sorted_sample import SortedSample
from rocauc._core.survival_function import SurvivalFunction
from rocauc._inference.distributions import compute_critical_value
from rocauc._inference.placements import build_observations
from rocauc._inference.proportions import compute_logit_interval
from rocauc._inference.pseudo_observations import augment_at_extremes
from rocauc._inference.variance import Observations, estimate_variances, pool_classes
from rocauc._results.interval import Interval, merge_intervals
from rocauc._types import Array, FloatArray

PSEUDO_OBSERVATION_COUNT = 2  # Wilson's 95% interval in effect adds z² / 2 to each side


def compute_average_precision_interval(
    sample: SortedSample, ap: float, level: float
) -> Interval:
    """Return a logit interval, widened by the effect of extreme pseudo-observations."""
    influences, z = _compute_influence_values(sample, ap), compute_critical_value(level)
    variance = max(e.variance for e in estimate_variances(pool_classes(*influences)))
    low, high = compute_logit_interval(ap, variance, z)
    # AP is sensitive to the few highest scores.
    augmented_samples = augment_at_extremes(sample, PSEUDO_OBSERVATION_COUNT)
    aps = [ap, *(compute_average_precision(*s.classes) for s in augmented_samples)]
    scale = z**2 / 2 / PSEUDO_OBSERVATION_COUNT
    lower_margin = math.hypot(ap - low, scale * (ap - min(aps)))
    upper_margin = math.hypot(high - ap, scale * (max(aps) - ap))
    widened = Interval(max(ap - lower_margin, 0.0), min(ap + upper_margin, 1.0))
    # Student's t corrects for few clusters. Applying both corrections would overcover.
    t = estimate_variances(*influences)[-1].compute_critical_value(level)
    return merge_intervals([widened, compute_logit_interval(ap, variance, t)])


def _compute_influence_values(
    sample: SortedSample, ap: float
) -> tuple[Observations, Observations]:
    """Evaluate AP's empirical influence function at each positive, and each negative."""
    positives, negatives = sample.classes
    tp, fp = (count_at_or_above(c, positives.scores) for c in sample.classes)
    precision = tp / (tp + fp)
    leverage = (1 if positives.weights is None else positives.weights) / (tp + fp)

    def sum_at_or_below(terms: FloatArray, t: Array) -> FloatArray:
        """Sum the `terms` of the positives that score at most `t`."""
        survival = SurvivalFunction(positives.scores, terms)
        sums: FloatArray = survival.total - survival.count_above_and_tied(t)[0]
        return sums

    # A case is counted in the precision of every positive at or below its score.
    gains = sum_at_or_below(leverage * (1 - precision), positives.scores)
    positive_influence = precision - ap + gains
    negative_influence = -sum_at_or_below(leverage * precision, negatives.scores)
    prevalence = positives.total / (positives.total + negatives.total)
    influences = positive_influence / prevalence, negative_influence / prevalence
    return build_observations(sample, influences, (1, 1))
