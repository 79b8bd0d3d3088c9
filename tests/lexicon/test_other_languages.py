import pytest
from hypothesis import given
from hypothesis import strategies as st

from polysemy import Document
from polysemy.dictionary.dictionary import Concept, Dictionary
from polysemy.dictionary.senses import plain_inventory
from polysemy.lexicon.scanning import scan
from polysemy.lexicon.targets import find
from polysemy.text.language import language_code, lemma_of, stems_of


def wordnet(language, entries):
    """Entries are words, with a slash and a part of speech unless they are nouns."""
    dictionary = Dictionary()
    for row, entry in enumerate(entries.split()):
        word, _, pos = entry.replace("_", " ").partition("/")
        dictionary.concepts.append(Concept([word], "", []))
        dictionary.add(word, entry, row, pos or "n")
    return plain_inventory(dictionary, language)


def found(inventory, text):
    document = text if isinstance(text, Document) else Document(text)
    return [
        (
            document.text[slice(*place.characters(document))],
            *map(inventory.ids.__getitem__, place.senses),
        )
        for place in scan(document, inventory.lexicon, 1, content_only=False)
    ]


JAPANESE = wordnet(
    "ja",
    "犬 子犬 葉 は 歯 パス ソフト クリーム 銀行 行 員 遊ぶ/v 食べる/v 書く/v 行く/v 話す/v 待つ/v 泳ぐ/v "
    "勉強する/v 高い/a",
)


def test_function_words_are_passed_over_unless_they_are_nouns():
    spanish = wordnet("es", "la de sobre mesa DOS a_la/r banco_de_sangre banco")
    assert found(spanish, "Dejó dos a la vez, y un sobre sobre la mesa de los bancos de sangre") == [
        ("sobre", "sobre"), ("mesa", "mesa"), ("bancos de sangre", "banco_de_sangre"),
    ]  # fmt: skip
    assert found(wordnet("de", "Ware sein/v"), "Die Waren waren da") == [("Waren", "Ware")]


@pytest.mark.parametrize(
    ("language", "entries", "form"),
    [
        ("es", "toca tocar/v", "toca"),
        ("de", "Karte", "Karten"),
        ("de", "Schloss", "Schlösser"),
        ("de", "Quarkschnittstelle", "Quarkschnittstellen"),
        ("eu", "etxalde", "etxaldean"),
        ("ko", "은행", "은행에서"),
    ],
)
def test_a_form_leads_to_all_its_lemmas(language, entries, form):
    assert found(wordnet(language, entries), form) == [(form, *entries.split())]


@pytest.mark.parametrize(
    ("form", "lemma"),
    [
        ("遊んでいる", "遊ぶ/v"),
        ("食べました", "食べる/v"),
        ("食べられない", "食べる/v"),
        ("書かなかった", "書く/v"),
        ("書いてください", "書く/v"),
        ("行った", "行く/v"),
        ("話せば", "話す/v"),
        ("待とう", "待つ/v"),
        ("泳いだ", "泳ぐ/v"),
        ("勉強しています", "勉強する/v"),
        ("高かった", "高い/a"),
    ],
)
def test_japanese_is_conjugated(form, lemma):
    text = f"犬は{form}。"
    assert found(JAPANESE, text) == [("犬", "犬"), (form, lemma)]
    [place] = find(Document(text), JAPANESE.lexicon, lemma[:-2])
    assert text[slice(*place.characters(Document(text)))] == form


def test_a_word_is_not_found_inside_another():
    assert found(JAPANESE, "子犬のパスワード") == [("子犬", "子犬")]
    assert [own[0] for own in found(JAPANESE, "ソフトクリーム")] == ["ソフト", "クリーム"]
    assert [place.first for place in find(Document("子犬と犬"), JAPANESE.lexicon, "犬")] == [3]


def test_the_best_cut_is_not_the_greedy_one():
    chinese = wordnet("zh", "研究 研究生 生命 起源 的/a")
    assert [own[0] for own in found(chinese, "研究生命的起源")] == ["研究", "生命", "起源"]


def test_another_tokenisers_words_are_found():
    document = Document.from_tokens(["銀行", "は", "高かっ", "た"], text="銀行は高かった")
    assert found(JAPANESE, document) == [("銀行", "銀行"), ("高かっ", "高い/a")]


@given(st.text("犬子銀行遊んでいるパスーソフト、。 aは高かった1", max_size=30))
def test_words_never_overlap(text):
    places = scan(Document(text), JAPANESE.lexicon, 1, content_only=False)
    bounds = [at for place in places for at in (place.first, place.last)]
    assert bounds == sorted(bounds)


@pytest.mark.parametrize(
    ("code", "form", "lemma"),
    [
        ("hrv", "knjige", "knjiga"),
        ("sr", "knjige", "knjiga"),
        ("no", "bilene", "bil"),
        ("nb", "bilene", "bil"),
        ("arb", "الكتاب", "كتاب"),
        ("zsm", "bukunya", "buku"),
        ("eng", "books", "book"),
        ("deu", "Hunde", "Hund"),
    ],
)
def test_a_language_has_lemmas_and_stems_under_any_of_its_codes(code, form, lemma):
    language = language_code(code)
    assert lemma_of(form, language) == lemma
    assert len(set(stems_of([form, lemma], language))) == 1
