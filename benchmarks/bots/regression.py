"""Fitting a `Model` to groups of alternatives, where only differences within a group count."""

import json
from array import array
from collections.abc import Iterable

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from ropjarka_client.bots.hand_scores import Part
from ropjarka_client.bots.linear_model import FOLDER, Context, Model, Weights


class Examples:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.contexts: dict[Context, int] = {}
        self.cells = array("i")  # a context and a trait, as one number
        self.cell_ends = array("i", [0])  # for each alternative
        self.targets = array("f")
        self.sizes = array("i")  # of each group

    def add(self, group: list[tuple[Iterable[Part], float]]) -> None:
        for parts, target in group:
            for context, traits in parts:
                row = self.contexts.setdefault(context, len(self.contexts)) * self.model.traits
                self.cells.extend([row + trait for trait in traits])
            self.cell_ends.append(len(self.cells))
            self.targets.append(target)
        self.sizes.append(len(group))

    def fit(self, ridge: float, choice: bool = False, fade: float = 0.0) -> None:
        """Least squares, or with `choice` the likelihood of the alternatives whose target is 1.

        The oldest example counts for `exp(-fade)` as much as the newest.
        """
        model, sizes, targets = self.model, np.array(self.sizes), np.array(self.targets)
        names: dict[str, int] = {}
        links = [
            (row, names.setdefault(cue, len(names)))
            for context, row in self.contexts.items()
            for cue in model.cues(*context)
        ]
        cues = sparse.csr_array((np.ones(len(links)), np.array(links).T))
        cells = sparse.csr_array(
            (np.ones(len(self.cells)), np.array(self.cells), np.array(self.cell_ends)),
            shape=(len(targets), len(self.contexts) * model.traits),
        )
        starts = np.cumsum(sizes) - sizes
        trust = np.exp(np.linspace(-fade, 0, len(sizes))).repeat(sizes)

        def group_sums(values: np.ndarray) -> np.ndarray:
            return np.add.reduceat(values, starts).repeat(sizes)

        def by_weight(values: np.ndarray) -> np.ndarray:
            return (cues.T @ (cells.T @ values).reshape(-1, model.traits)).ravel()

        # Common weights take smaller steps than rare ones, which evens out the search.
        scale = (by_weight(trust) + ridge) ** -0.5
        members = sizes.repeat(sizes)

        def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
            weights = scaled * scale
            scores = cells @ (cues @ weights.reshape(-1, model.traits)).ravel()
            if choice:
                chances = np.exp(scores) / group_sums(np.exp(scores))
                error, slope = -(trust * targets) @ np.log(chances), chances - targets
            else:
                slope = scores - targets
                slope -= group_sums(slope) / members
                error = trust @ slope**2 / 2
            penalty = ridge * weights @ weights / 2
            return error + penalty, (by_weight(trust * slope) + ridge * weights) * scale

        known = np.array([model.weights.get(name, [0] * model.traits) for name in names]).ravel()
        found = minimize(loss, known / scale, jac=True, method="L-BFGS-B", options={"maxiter": 60})
        weights = (found.x * scale).reshape(-1, model.traits).round(2 if choice else 1)
        model.weights = dict(zip(names, weights.tolist(), strict=True))
        model.clear()


def save(name: str, weights: Weights) -> None:
    rows = ",\n".join(
        f"{json.dumps(cue)}:[{','.join(f'{weight + 0.0:g}' for weight in row)}]"
        for cue, row in sorted(weights.items())
    )
    text = f'{{"version":1,"weights":{{\n{rows}\n}}}}\n'
    (FOLDER / f"{name}.json").write_text(text, encoding="utf-8", newline="\n")
