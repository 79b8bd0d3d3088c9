"""The baseline that ignores the context."""

from dataclasses import dataclass

from polysemy.tagging.batch import Batch, Scores


@dataclass(frozen=True)
class FirstSense:
    """The likeliest sense which, in a wordnet, is the one listed first."""

    def score(self, batch: Batch) -> Scores:
        return Scores(batch.log_priors)
