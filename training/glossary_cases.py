"""Further glossaries with labelled uses, made from WordNet, SemCor and the fields."""

import random
from collections import defaultdict

import polysemy
from polysemy.dictionary.glossary import read_glossary
from polysemy.text.acronyms import long_forms
from training.contextual_weights import (
    everyday,
)
from training.glossary_data import Use, bracketed, field_uses
from training.semcor_text import passage_of, read_documents

SAMPLE = 800
MOST_USES_OF_A_TERM = 100
"""A noun with a higher count in WordNet is too plain for a glossary."""
VAGUE = (
    "The [{}] was changed last week.",
    "Ask Maria about the [{}] tomorrow.",
    "We discussed the [{}] at length.",
    "Is there any news on the [{}]?",
    "See the note on [{}] below.",
    "They had a problem with the [{}] again.",
)
"""A sentence that says nothing about an acronym is no reason to doubt the glossary."""


def everyday_glossary(wordnet, data):
    """Ordinary words, with all their senses in WordNet."""
    sentences = list(everyday(data))
    rows = [
        {"word": word, "id": sense.id, "definition": sense.gloss}
        for word in dict.fromkeys(word for word, _, _ in sentences)
        for sense in wordnet.senses(word)
        if sense.word == word
    ]
    uses = [Use(target._replace(word=word), keys) for word, target, keys in sentences]
    return polysemy.embed(rows), uses


def lone_glossaries(wordnet, data):
    """Ordinary words, each alone in a glossary that has just one of its everyday meanings."""
    inventory = wordnet.inventory
    uses_of = defaultdict(list)
    for word, target, keys in everyday(data):
        uses_of[word].append((target, keys))
    dice = random.Random(0)
    glossaries = []
    for word, uses in list(uses_of.items())[::2]:  # each takes a while to build
        key = dice.choice(uses)[1][0]
        row = {"word": word, "id": key, "definition": inventory.views[inventory.row_of(key)].gloss}
        own = [Use(target, [key] if key in keys else []) for target, keys in uses]
        glossaries.append((polysemy.embed([row]), own))
    return glossaries


def prose_glossary(wordnet, semcor):
    """One sense of each of SemCor's nouns, with uses of it and uses of unrelated senses."""
    inventory = wordnet.inventory
    sentences = [own for document in read_documents(semcor, held_out=True) for own in document]
    used = defaultdict(set)
    for sentence in sentences:
        for unit in sentence:
            if len(unit.keys) == 1 and "%1:" in min(unit.keys):
                used[unit.lemma] |= unit.keys

    dice = random.Random(0)
    ids = set(inventory.ids)
    key_of_term = {}
    rows = []
    for lemma, keys in used.items():
        key = dice.choice(sorted(keys))
        senses = list(inventory.lexicon.of_lemma(lemma))
        if key in ids and inventory.tallies[senses].sum() <= MOST_USES_OF_A_TERM:
            key_of_term[lemma] = key
            sense = inventory.views[inventory.row_of(key)]
            rows.append({"word": sense.word, "id": key, "definition": sense.gloss})

    ordinary = []
    unrelated = []
    for sentence in sentences:
        passage = passage_of([sentence])
        for span, unit in passage.units.items():
            key = key_of_term.get(unit.lemma)
            target = polysemy.Target(passage.document.text, None, span)
            if key in unit.keys:
                ordinary.append(Use(target, [key]))
            elif key and unit.keys and field_of(key) not in map(field_of, unit.keys):
                unrelated.append(Use(target, []))
    return polysemy.embed(rows), sample(ordinary) + sample(unrelated)


def field_of(key):
    """The lexicographer's file that a sense key names, such as that of foods or of tools."""
    return key.split(":")[1]


def sample(items):
    return random.Random(0).sample(items, min(len(items), SAMPLE))


def regrouped(paths, count):
    """The fields' terms, dealt out into so many glossaries, each with all the fields' uses."""
    glossaries = [read_glossary(path, "utf-8") for path in paths]
    rows = [
        {"word": entry.word, "definition": concept.definition}
        for glossary in glossaries
        for entry, concept in zip(glossary.entries, glossary.concepts, strict=True)
    ]
    words = list(dict.fromkeys(row["word"] for row in rows))
    uses = [use for path in paths for use in field_uses(path)]
    return [
        (polysemy.embed([row for row in rows if row["word"] in words[start::count]]), uses)
        for start in range(count)
    ]


def vague_glossary(path):
    """A field's acronyms and their long forms, in sentences that say nothing about them."""
    glossary = read_glossary(path, "utf-8")
    rows = []
    names = set()
    for concept in glossary.concepts:
        [word] = concept.lemmas
        forms = long_forms([word], concept.definition)
        rows.append({"word": word, "definition": concept.definition, "aliases": forms})
        names.update([word, *map(str.lower, forms)] if word.isupper() else [])
    model = polysemy.embed(rows)
    return model, [
        Use(bracketed(sentence.format(name)), [sense.id for sense in model.senses(name)])
        for name in sorted(names)
        for sentence in VAGUE
    ]
