"""GENIE3's weights from scikit-learn's forests.

Usage: forest_peer.py LEVELS ENSEMBLE TREES SEED...

LEVELS has a row per sample and no header. For each seed and target it prints the weight of every
gene as that target's regulator.
"""

import sys

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import ExtraTreesRegressor, RandomForestRegressor

Array = NDArray[np.float64]
ENSEMBLES = {"random-forest": RandomForestRegressor, "extra-trees": ExtraTreesRegressor}


def weights(levels: Array, ensemble: str, trees: int, seed: int, target: int) -> Array:
    response = levels[:, target] / levels[:, target].std()
    forest = ENSEMBLES[ensemble](
        n_estimators=trees, max_features="sqrt", random_state=seed * levels.shape[1] + target
    )
    forest.fit(np.delete(levels, target, axis=1), response)
    by_tree = [tree.tree_.compute_feature_importances(normalize=False) for tree in forest]
    return np.insert(np.mean(by_tree, axis=0), target, 0)


def main() -> None:
    path, ensemble, trees, *seeds = sys.argv[1:]
    levels = np.loadtxt(path)
    for seed in seeds:
        for target in range(levels.shape[1]):
            print(*weights(levels, ensemble, int(trees), int(seed), target))


if __name__ == "__main__":
    main()
