"""A corpus's sentences by word, from which the uses that are most worth checking are drawn."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from polysemy.api.model import SenseModel
from polysemy.support.progress import track
from polysemy.text.corpus import masked
from polysemy.text.document import Document
from polysemy.text.tokens import normalize, tokenize

SENTENCES_OF_WORD = 300
LONGEST_SENTENCE = 600


class Sentences:
    """The first sentences of a corpus that hold each word.

    Args:
        model: It says what each written word may be a form of, and what is to be masked.
        documents: The corpus.
    """

    def __init__(self, model: SenseModel, documents: Iterable[Document]) -> None:
        ignore = model.about.get("settings", {}).get("ignore")
        forms = model.inventory.lexicon.forms
        self._of_form: dict[str, list[str]] = defaultdict(list)
        seen = set()
        for document in track(documents, "Filing sentences"):
            if not document.tokens:
                continue
            for first, last in pairwise([*document.sentences, len(document.tokens)]):
                start, end = document.span(first, last)
                sentence = masked(" ".join(document.text[start:end].split()), ignore)
                if len(sentence) > LONGEST_SENTENCE or sentence in seen:
                    continue
                seen.add(sentence)
                for form in set().union(*[forms[token] for token in document.tokens[first:last]]):
                    if len(self._of_form[form]) < SENTENCES_OF_WORD:
                        self._of_form[form].append(sentence)

    def of_word(self, word: str) -> list[str]:
        """The sentences that may hold the word: for a phrase, those of its rarest token."""
        tokens = tokenize(normalize(word).replace("_", " "))
        found = [
            self._of_form.get(token) or self._of_form.get(token.lower(), []) for token in tokens
        ]
        return min(found, key=len, default=[])
