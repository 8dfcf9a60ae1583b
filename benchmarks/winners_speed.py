"""How soon a 12 × 12 map of winners shows its first picture, and how soon it settles, on one core."""

import time

from threadpoolctl import threadpool_limits

import nedelko_core as nk

AXES = {
    "n": (4, 6, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300),
    "noise_weight": (0, 0.01, 0.02, 0.04, 0.06, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5),
}


def main() -> None:
    print(
        "| SVM's κ | First picture, s | Settled, s | Cells won | Samples, of the most possible |\n|---|---|---|---|---|"
    )
    for kappa in 0, 0.2:
        methods = {"fisher": nk.Fisher(), "logistic": nk.Logistic(), "svm": nk.SVM(kappa)}
        model = nk.paper_model(2)
        with threadpool_limits(1):
            start = time.process_time()
            plan = nk.WinnerMap(model, methods, AXES)
            stream = plan.stream()
            next(winners for winners in stream if winners.complete_picture)
            first = time.process_time() - start
            *_, winners = stream
            settled = time.process_time() - start
        cells = winners.cells.values()
        won = sum(cell.winner is not None for cell in cells)
        share = sum(cell.repeats for cell in cells) / (len(cells) * plan.repeats)
        print(f"| {kappa:g} | {first:.2f} | {settled:.1f} | {won} of {len(cells)} | {share:.0%} |")


if __name__ == "__main__":
    main()
