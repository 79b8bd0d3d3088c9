"""The all-words data sets: Raganato's format, SemEval-2007 task 7 and SemEval-2015 task 13."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from polysemy.evaluation.report import file_in, read_xml
from polysemy.lexicon.targets import Target
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath, numbered_lines
from polysemy.text.document import Document
from polysemy.text.pos import CLOSED, known_pos

Key = dict[str, set[str]]
"""Each instance's senses.

An instance's id is that of its word. In SemEval-2015 it is a span: the ids of its first and last
words, with a tab between them.
"""


class Word(NamedTuple):
    """A word of a data set's text, with whatever the file says about it."""

    text: str
    id: str | None = None
    lemma: str | None = None
    pos: str | None = None


class Instance(NamedTuple):
    """A target that the key has an answer for."""

    id: str
    target: Target
    pos: str
    """Empty for a span of several words."""


class DataSet(NamedTuple):
    instances: list[Instance]
    gold: Key
    official: Key
    """The organisers' key, where that is of an older WordNet than `gold`."""


def read_data(folder: StrPath, language: str = "en", raw: bool = False) -> DataSet:
    """Read a data set.

    Args:
        folder: The data set's folder, or its XML file.
        language: Which part of a multilingual data set to read.
        raw: Make each target a bare span of the text, without its lemma and part of speech.
    """
    path = _text_file(folder, language)
    official = read_key(_key_file(path))
    wordnet30_key = next(path.parent.glob("derived-wn30*"), None)
    gold = read_key(wordnet30_key) if wordnet30_key else official

    starting_at: dict[str, list[str]] = {}
    for instance_id in official:
        first_word_id = instance_id.partition("\t")[0]
        starting_at.setdefault(first_word_id, []).append(instance_id)

    instances: list[Instance] = []
    for text in read_xml(path).iter("text"):
        sentences = [_words_of(sentence) for sentence in text]
        instances += instances_of(sentences, starting_at, raw)
    if not instances:
        raise PolysemyError(f"{path} has none of the instances of its key.")
    return DataSet(instances, gold, official)


def read_key(path: StrPath) -> Key:
    """Read a key file in the format of any of the data sets."""
    key: Key = {}
    for _, line in numbered_lines(path):
        without_comment = line.partition("!!")[0].strip()
        if without_comment:
            instance_id, senses = _split_key_line(without_comment)
            key.setdefault(instance_id, set()).update(map(plain_key, senses))
    return key


def plain_key(sense: str) -> str:
    """A sense key in the one spelling in which keys are compared."""
    return sense.lower().removeprefix("wn:").replace(" ", "_")


def instances_of(
    sentences: list[list[Word]], starting_at: dict[str, list[str]], raw: bool
) -> Iterator[Instance]:
    """The instances of one text, whose targets share one document.

    Args:
        sentences: The text's words, a list for each sentence.
        starting_at: Under a word's id, the ids of the instances that start at that word.
        raw: Make each target a bare span of the text, without its lemma and part of speech.
    """
    lines = [" ".join(word.text for word in sentence) for sentence in sentences if sentence]
    document = Document("\n\n".join(lines))
    words = [word for sentence in sentences for word in sentence]
    spans = _spans_in(document.text, words)
    position_of = {word.id: position for position, word in enumerate(words)}

    # Filled in below: a target's lemma also serves as context for the other targets.
    lemmas: list[str | None] = [None] * len(document.tokens)
    if not raw:
        document.lemmas = lemmas

    for first, word in enumerate(words):
        for instance_id in starting_at.get(word.id or "", ()):
            last_word_id = instance_id.rpartition("\t")[2]
            last = position_of.get(last_word_id, first)
            span = (spans[first][0], spans[last][1])
            if last == first:
                lemma = word.lemma
                pos = known_pos(word.pos).strip(CLOSED)
                first_token, _ = document.tokens_in(*span)
                lemmas[first_token] = lemma
            else:
                lemma = " ".join(part.lemma or part.text for part in words[first : last + 1])
                pos = None
            target = Target(document, None, span) if raw else Target(document, lemma, span, pos)
            yield Instance(instance_id, target, pos or "")


def _text_file(folder: StrPath, language: str) -> Path:
    if Path(folder).is_file():
        return Path(folder)
    return file_in(
        folder, "*.data.xml", "ALL/*.data.xml", "*all-words.xml", f"semeval*-{language}.xml"
    )


def _key_file(text_file: Path) -> Path:
    stem = text_file.name.partition(".xml")[0].removesuffix(".data")  # it may be compressed
    return file_in(text_file.parent, f"{stem}.gold.key.txt*", f"{stem}.key", "*.test.key")


def _split_key_line(line: str) -> tuple[str, list[str]]:
    """An instance's id, and its senses."""
    cells = line.split("\t")
    # SemEval-2015: two word ids such as d1.s1.t1, then senses such as wn:ice cream%1:13:00::
    if len(cells) > 2 and "." in cells[0] and "%" not in cells[1] and ":" in cells[2]:
        return "\t".join(cells[:2]), cells[2:]
    fields = line.split()
    # Task 7 puts the document's id before the instance's.
    if len(fields) > 1 and fields[1].startswith(f"{fields[0]}."):
        return fields[1], fields[2:]
    return fields[0], fields[1:]


def _spans_in(text: str, words: list[Word]) -> list[tuple[int, int]]:
    """Where each word starts and ends in the text that was made of them."""
    spans = []
    end = 0
    for word in words:
        start = text.index(word.text, end)
        end = start + len(word.text)
        spans.append((start, end))
    return spans


def _words_of(sentence: Element) -> list[Word]:
    """Annotated words are elements. In task 7, plain words lie between them as bare text."""
    words = _plain_words(sentence.text)
    for element in sentence:
        text = " ".join((element.text or "").replace("_", " ").split())
        if text:
            words.append(Word(text, element.get("id"), element.get("lemma"), element.get("pos")))
        words += _plain_words(element.tail)
    return words


def _plain_words(text: str | None) -> list[Word]:
    return [Word(token) for token in (text or "").split()]
