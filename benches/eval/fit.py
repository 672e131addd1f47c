"""Fits the ranking's weights to what `evidence.rs` prints, one file a corpus, and prints them as JSON.

Salience is a softmax over a document's sentences, fitted to how much of each the reference repeats. A gram's count in
the reference is geometric, with logistic odds. Every corpus weighs the same, whatever its size.
"""

import json
import sys

import numpy as np

# Where the fit starts, and what it is drawn back to.
PRIORS = {"finding": 0.3, "conclusion": 0.3, "under_conclusions": 0.3, "change": 0.3, "method": -0.3, "courtesy": -0.5}
# Set for the reader's sake: the corpora give no titles, their references leave out recommendations, and they hold
# few stray lines and no fiction, contracts or instructions. ROUGE does not mind broken speech.
FIXED = {
    "like_title": 0.15,
    "recommendation": 0.5,
    "back_matter": -4.0,
    "definition": -3.0,
    "obligation": 0.7,
    "in_appendix": -1.5,
    "opens_step": 1.2,
    "unfinished": -0.6,
    "starts_midway": -0.5,
    "stutters": -0.6,
    "dialogue_in_story": -1.0,
}
PULL = 0.02
TARGET_SHARPNESS = 1.2
MOST_MENTIONS = 8


class Example:
    def __init__(self, line: str):
        seen = json.loads(line)
        self.names = [name for name, _ in seen["evidence"]]
        self.evidence = np.array([column for _, column in seen["evidence"]]).T
        self.gram_names = seen["gramFeatures"]
        self.grams = np.array(seen["grams"], np.float32)
        self.pairs = np.array(seen["pairs"])
        self.words = np.array(seen["words"])
        self.length, self.sharpness = seen["referenceWords"], seen["sharpness"]
        self.counts = np.bincount(seen["reference"], minlength=len(self.pairs))[: len(self.pairs)]
        self.mentions = np.concatenate(seen["rows"]).astype(int)
        self.rows = np.repeat(np.arange(len(self.words)), [len(row) for row in seen["rows"]])
        self.weight = 0.0

    def target(self) -> np.ndarray:
        """A distribution over the sentences, by the share of their grams that the reference holds."""
        keys, times = np.unique(self.rows * len(self.pairs) + self.mentions, return_counts=True)
        rows, grams = np.divmod(keys, len(self.pairs))
        matched = np.minimum(times, self.counts[grams]) * (1 + self.pairs[grams])
        share = np.bincount(rows, matched, len(self.words)) / (self.words + 6)
        return softmax(TARGET_SHARPNESS * np.clip((share - share.mean()) / (share.std() + 1e-6), -3, 3.5))

    def gram_features(self, salience: np.ndarray) -> np.ndarray:
        draws = softmax(self.sharpness * self.evidence @ salience)
        expected = np.bincount(self.mentions, draws[self.rows], len(self.pairs)) * self.length / (draws @ self.words)
        features = self.grams.copy()
        features[:, self.gram_names.index("expected_mentions")] = np.log(expected + 1e-4)
        return features


def softmax(scores: np.ndarray) -> np.ndarray:
    powers = np.exp(scores - scores.max())
    return powers / powers.sum()


def fit_salience(examples: list[Example]) -> np.ndarray:
    names = examples[0].names
    prior = np.array([FIXED.get(name, PRIORS.get(name, 0.0)) for name in names])
    pull = np.array([1e6 if name in FIXED else PULL for name in names]) * TARGET_SHARPNESS**2
    targets = [example.target() for example in examples]
    weights = prior.copy()
    for _ in range(8):
        slope, curvature = pull * (weights - prior), np.diag(pull)
        for example, target in zip(examples, targets):
            evidence = TARGET_SHARPNESS * example.evidence
            chances = softmax(evidence @ weights)
            centred = evidence - chances @ evidence
            slope += example.weight * evidence.T @ (chances - target)
            curvature += example.weight * (centred.T * chances) @ centred
        weights -= np.linalg.solve(curvature, slope)
    return weights


def fit_grams(examples: list[Example], salience: np.ndarray, pairs: bool) -> np.ndarray:
    chosen = [example.pairs == pairs for example in examples]
    features = np.vstack([example.gram_features(salience)[rows] for example, rows in zip(examples, chosen)])
    counts = np.concatenate([example.counts[rows] for example, rows in zip(examples, chosen)]).clip(0, MOST_MENTIONS)
    shares = np.repeat([example.weight / example.length for example in examples], [rows.sum() for rows in chosen])
    weights = np.zeros(features.shape[1])
    for _ in range(12):
        chances = 1 / (1 + np.exp(-features @ weights))
        slope = features.T @ (shares * (counts - (counts + 1) * chances)) - 1e-3 * weights
        curvature = (features.T * (shares * (counts + 1) * chances * (1 - chances))) @ features
        weights += np.linalg.solve(curvature + 1e-3 * np.eye(len(weights)), slope)
    return weights


def main() -> None:
    examples = []
    for path in sys.argv[1:]:
        with open(path, encoding="utf-8") as lines:
            corpus = [Example(line) for line in lines]
        for example in corpus:
            example.weight = 1 / len(corpus)
        examples += corpus
    salience = fit_salience(examples)
    tables = {"SALIENCE": dict(zip(examples[0].names, salience))}
    for name, pairs in (("WORD", False), ("PAIR", True)):
        tables[name] = dict(zip(examples[0].gram_names, fit_grams(examples, salience, pairs)))
    json.dump(tables, sys.stdout)


if __name__ == "__main__":
    main()
