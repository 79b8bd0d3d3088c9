"""Build the starter.

python -m training.starter DATA WORK [EARLIER]

The word vectors, and the ids of the meanings that survive, are those of the model EARLIER, which
is by default the starter that ships. WORK keeps the finished stages.
"""

import lzma
import random
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

import polysemy
from polysemy.api.model import SenseModel
from polysemy.encoder.encoder import DEFAULT_ENCODER, load_encoder
from polysemy.encoder.synsets import ENCODING, space_name
from polysemy.induction.drafts import with_ids, with_labels
from polysemy.induction.form_groups import GRAMMAR, group_forms
from polysemy.induction.placing import Fineness
from polysemy.induction.reading import ReadUses, by_encoder, by_predictor, read_uses
from polysemy.induction.sampling import sample_uses
from polysemy.induction.senses_of_uses import Placing, as_drafts
from polysemy.induction.substitutes import Substitutes
from polysemy.induction.uses import Uses
from polysemy.induction.work_folder import stages_in
from polysemy.senses.edits import Edits
from polysemy.senses.rearranging import free_id, used_ids
from polysemy.storage.fitted import STARTER, read_fitted
from polysemy.support.arrays import Strings, groups
from polysemy.tagging.placed import PlacedContext
from polysemy.tagging.predictor import shipped_predictor
from polysemy.text.corpus import Corpus
from polysemy.text.tokens import is_word
from training.starter_seeds import seed_inventory

SHARES = {"novels": 0.3, "enwiki": 0.25}
"""Only so much of these is read, so that the priors suit ordinary text."""
IGNORED = r"(formula|codice)_\d.*"
SELECTION = {"sense_count": 30, "only_letters": True, "max_words": None}
FINENESS = Fineness(min_share=0.03, max_cosine=0.22)
MOST_USES = 400
ENCODED_COUNT = 600
"""The encoder reads a word that is this common or has written meanings; the predictor the rest."""
SAME_MEANING = 0.4
"""A sense may have the id of an earlier one whose vector has a higher cosine with its own."""
SEED_SHARE = 0.35
"""The part of a sense's prior that comes from its seed, since no corpus has every kind of text."""


def paragraphs(data):
    chance = random.Random(0)
    paths = [*(data / "everyday-text").glob("*.xz"), *(data / "wikipedia").glob("*.xz")]
    for path in sorted(paths):
        share = SHARES.get(path.name[:6], 1)
        with lzma.open(path, "rt", encoding="utf-8") as file:
            yield from (polysemy.Document(line) for line in file if chance.random() < share)


def lemma_counts(corpus):
    """How often each of WordNet's words may occur. A form is shared out among its lemmas."""
    wordnet = polysemy.load("wordnet").inventory
    words, counts, _ = corpus.vocabulary(lowercase=True, min_count=3)
    totals = Counter()
    for word, count in zip(words, counts.tolist(), strict=True):
        if is_word(word) and len(word) > 1 and word not in GRAMMAR:
            lemmas = {wordnet.words[row].lower() for row in wordnet.lexicon.of_token[word]}
            totals.update({lemma: count / len(lemmas) for lemma in lemmas if " " not in lemma})
    return {
        lemma: count for lemma, count in totals.items() if count >= SELECTION["sense_count"] / 2
    }


def read_corpus(corpus, forms, seeds, sure, stages):
    """The vectors of a sample of uses. A commoner word has more of them, and more senses."""
    limits = (1.5 * np.sqrt(forms.counts)).clip(30, MOST_USES)  # (groups,)
    totals = np.add.reduceat(seeds.tallies, seeds.bounds[:-1]).repeat(np.diff(seeds.bounds))
    is_encoded = np.array(
        [
            len(sure.intersection(group.seeds)) > 1
            or totals[list(group.seeds)].max(initial=0) >= ENCODED_COUNT
            for group in forms.groups
        ]
    )
    predictor = shipped_predictor()
    readers = {
        "encoded": (partial(by_encoder, DEFAULT_ENCODER), load_encoder(DEFAULT_ENCODER).identity),
        "predicted": (partial(by_predictor, predictor, seeds), predictor.words),
    }
    limits_of = {"encoded": limits * is_encoded, "predicted": 2 * limits * ~is_encoded}
    parts = []
    for name, (reader, identity) in readers.items():
        sample = sample_uses(corpus, forms.chances(limits_of[name]), seed=1)
        print(f"{name}: {len(sample.positions):,} uses, {len(set(sample.starts)):,} sentences")
        read = partial(read_uses, corpus, sample, reader, None)
        parts.append(stages.result(name, ReadUses, (sample.positions, identity), read))
    return ReadUses(
        np.concatenate([part.positions for part in parts]),
        np.concatenate([part.vectors for part in parts]),
    )


def with_seed_priors(word, seeds):
    """The word's senses, with counts that lean toward the seeds' shares."""
    senses = word.senses
    of_seeds = np.where(senses.seeds >= 0, seeds.priors[senses.seeds], 0)
    counts = (1 - SEED_SHARE) * senses.priors + SEED_SHARE * of_seeds * senses.priors.sum()
    return word._replace(senses=replace(senses, priors=counts))


def find_senses(corpus, earlier, stages):
    space = earlier.inventory.working_space
    seeds, sure = seed_inventory(lemma_counts(corpus), space, earlier.method)
    forms = group_forms(corpus, seeds, "en", SELECTION)
    placing = Placing(
        Uses(corpus, space, seed=1),
        read_corpus(corpus, forms, seeds, sure, stages),
        forms,
        earlier.method.projection,
        seeds,
        Substitutes(seeds.meanings.encodings[ENCODING].rows, seeds.meaning_vectors),
        FINENESS,
        kept=sure,
    )
    found = [with_seed_priors(word, seeds) for word in placing.find(SELECTION["sense_count"], None)]
    drafts = replace(as_drafts(found, seeds, "en"), space=space)
    return without_false_plurals(with_labels(with_ids(drafts), None))


def without_false_plurals(senses):
    """Listing a form exempts it from the rules, so that "news" is no plural of the name "New"."""
    lines = set(senses.inflections)
    for word in senses.headwords:
        nouns = senses.senses(word[:-1], "n") if word.endswith("s") else []
        if nouns and all(senses.capitalised[senses.row_of(noun.id)] > 0.5 for noun in nouns):
            lines.add(f"{word}\t{word}\tn")
    return replace(senses, inflections=sorted(lines))


def inherited_ids(senses, earlier, taken):
    """An id for each sense: that of the earlier sense with its meaning, or one not yet `taken`.

    Where two senses are about as like an earlier one, the one with most of the uses has its id.
    """
    ids = [""] * len(senses.ids)
    earlier_rows = dict(zip(earlier.headwords, groups(earlier.bounds), strict=True))
    for word, rows in zip(senses.headwords, groups(senses.bounds), strict=True):
        old = earlier_rows.get(word, slice(0, 0))
        cosines = earlier.vectors_of(old) @ senses.vectors_of(rows).T
        shares = np.sqrt(np.outer(earlier.priors[old], senses.priors[rows]))
        gains = (cosines - SAME_MEANING).clip(0) * shares
        for first, second in zip(*linear_sum_assignment(gains, maximize=True), strict=True):
            if gains[first, second] > 0:
                ids[rows.start + second] = earlier.ids[old.start + first]
    taken = set(taken)
    for row, word in enumerate(senses.words):
        ids[row] = ids[row] or free_id(word, taken)
        taken.add(ids[row])
    return ids


def main(data, work, earlier=STARTER):
    earlier = polysemy.load(earlier)
    with stages_in(work) as stages:
        spool = partial(Corpus.spool, paragraphs(data), stages.scratch, IGNORED)
        corpus = stages.result("corpus", Corpus, (data.resolve(), SHARES), spool)
        senses = find_senses(corpus, earlier, stages)
        about = {"built by": "training.starter", "corpus tokens": int(corpus.counts.sum())}
    method = PlacedContext(
        projection=earlier.method.projection,
        predictor=shipped_predictor(),
        space=space_name(),
        weights=read_fitted("placed-weights")["predictor"],
    )
    taken = used_ids(earlier.inventory, earlier.edits)
    ids = inherited_ids(senses, earlier.inventory, taken)
    edits = Edits(retired=frozenset(taken - set(ids)))
    starter = SenseModel(replace(senses, ids=Strings.of(ids)), method, about, edits)
    print(f"{starter}, of which {len(taken.intersection(ids)):,} keep their ids")
    starter.save(STARTER, compact=True)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
