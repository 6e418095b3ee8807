import numpy as np


def compute_net_benefit(y, y_pred, fp_weight):
    return np.mean(np.where(y == 1, 1, -fp_weight) * y_pred)


WRONG_ANSWERS = {
    "net_benefit": {
        "uses the threshold, not its odds": lambda y, s, t: compute_net_benefit(
            y, s >= t, t
        ),
        "> for >=": lambda y, s, t: compute_net_benefit(y, s > t, t / (1 - t)),
        "inverts the odds": lambda y, s, t: compute_net_benefit(y, s >= t, (1 - t) / t),
    },
}
