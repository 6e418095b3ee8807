"""Estimate coverage, type I error and power by simulation: `make bench ONLY=coverage`.

The results go to `results.json`, and from there into the tables of `book/methods.md`.
To run only some tables, name them: `python -m benchmarks.coverage real-data tests`.
"""

from multiprocessing import Pool

from benchmarks.coverage.experiments import TABLES
from benchmarks.coverage.studies import estimate_percentages
from benchmarks.coverage.tables import save_rows, summarize_outcomes, write_tables


def run_experiment(pool, experiment):
    """Return each outcome's percentage in every setting, seeded by its index."""
    jobs = [
        (experiment.simulation, setting, experiment.replication_count, seed)
        for seed, setting in enumerate(experiment.settings)
    ]
    results = pool.starmap(estimate_percentages, jobs, chunksize=1)
    return {name: [result[name] for result in results] for name in results[0]}


def main(table_names=tuple(TABLES)):
    with Pool() as pool:
        for name in table_names:
            for experiment in TABLES[name]:
                print(f"{name}: {experiment.title}", flush=True)
                outcomes = run_experiment(pool, experiment)
                save_rows(name, experiment, summarize_outcomes(name, outcomes))
    write_tables()
