import shutil
import sys

import pytest

import polysemy
from polysemy import PolysemyError, PolysemyWarning
from polysemy.dictionary import translations
from polysemy.dictionary.lemmas import plain_lemmas
from polysemy.dictionary.omw import read_omw
from polysemy.dictionary.senses import plain_inventory
from polysemy.dictionary.translations import OMW, tables_for, translation_named

SPANISH = "# Some wordnet\tspa\thttp://example.com\tCC BY 3.0\n02084071-n\tlemma\tperro\n"


def tables(name):
    return tables_for(translation_named(name))


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("GAP!", []),
        ("PSEUDOGAP!", []),
        ("呼吸+する", ["呼吸する"]),
        ("口头+的", ["口头的", "口头"]),
        ("!?živeti", ["živeti"]),
        ("[se] gândi", ["gândi"]),
        ("|se| rușina", ["rușina"]),
        ("martell (os)", ["martell"]),
        ("règle|règles", ["règle", "règles"]),
        ("за́мок", ["замок"]),
        ("C++", ["C++"]),
        ("ice_cream", ["ice cream"]),
    ],
)
def test_marks_are_taken_off_lemmas(marked, words):
    assert plain_lemmas(marked) == words


def test_a_table_has_its_own_texts_and_borrows_the_rest(write, beside_debian):
    rows = [
        "02084071-n\tspa:lemma\tperro",
        "02084071-n\teng:def\t0\ta hound",
        "02084071-n\tspa:def\t0\tanimal que ladra",
        "02604760-v\tspa:lemma\tser",
    ]
    dictionary = read_omw([write("es.tab", "\n".join(rows))], "utf-8")
    inventory = plain_inventory(dictionary, "es")
    [dog], [be] = inventory["perro"], inventory["ser"]
    assert (dictionary.language, dog.gloss, dog.ili) == ("spa", "animal que ladra", "i46360")
    assert (be.synset, be.offset) == ("be.v.01", "02604760-v")
    assert be.gloss.startswith("have the quality of being")
    assert inventory.tallies[inventory.row_of(be.id)] > 1_000


@pytest.mark.parametrize(
    ("language", "lemma", "written"),
    [("he", "חָתוּל", "חתול"), ("he", "חֻלְצָה", "חולצה"), ("ar", "كَلْب", "كلب"), ("ar", "كلب", "كَلْب")],
)
def test_vowel_marks_do_not_count(write, beside_debian, language, lemma, written):
    dictionary = read_omw([write("a.tab", f"02084071-n\tlemma\t{lemma}")], "utf-8")
    assert [sense.word for sense in plain_inventory(dictionary, language)[written]] == [lemma]


def test_other_offsets_are_refused_and_a_few_are_reported(write, beside_debian, debian):
    with pytest.raises(PolysemyError, match="offsets of Princeton"):
        read_omw([write("a.tab", "02086723-n\tlemma\tperro")], "utf-8")
    offsets = [*list(debian[1])[:20], "99999999-n"]
    with pytest.warns(PolysemyWarning, match="99999999-n"):
        read_omw([write("b.tab", "".join(f"{own}\tlemma\tcosa\n" for own in offsets))], "utf-8")


def test_each_language_is_found_in_its_package(bare_machine, write):
    spanish = write("nltk_data/corpora/omw-1.4/mcr/wn-data-spa.tab", SPANISH)
    norwegian = write("nltk_data/corpora/omw-1.4/nor/wn-data-nob.tab", "")
    more_spanish, german, serbian = (
        write(f"nltk_data/corpora/extended_omw/wikt/wn-wikt-{code}.tab", "")
        for code in ("spa", "deu", "hbs")
    )
    assert tables("wordnet:es") == tables("wordnet:spa") == tables("wordnet:es-MX") == [spanish]
    assert tables("wordnet:es+wiktionary") == [spanish, more_spanish]
    assert tables("wordnet:no") + tables("wordnet:de") == [norwegian, german]
    assert tables("wordnet:sr") == [serbian]
    with pytest.raises(PolysemyError, match="no wordnet for the language 'xx'"):
        tables("wordnet:xx")
    with pytest.raises(PolysemyError, match="ISO code"):
        tables("wordnet:Spanish")


def test_offline_the_error_gives_the_fix(bare_machine):
    with pytest.raises(PolysemyError, match=r"nltk\.downloader extended_omw"):
        tables("wordnet:de")


def test_a_download_is_verified_and_kept(mirror, write, tmp_path, monkeypatch):
    write("omw-1.4/mcr/wn-data-spa.tab", SPANISH)
    shutil.make_archive(mirror / "omw-1.4", "zip", tmp_path, "omw-1.4")
    with pytest.raises(PolysemyError, match="discarded"):
        tables("wordnet:es")
    digest = translations.digest(OMW, mirror / "omw-1.4.zip")
    monkeypatch.setattr(translations, "OMW", OMW._replace(sha256=digest))
    [table] = tables("wordnet:es")
    assert table.read_text() == SPANISH
    (mirror / "omw-1.4.zip").unlink()
    assert tables("wordnet:es") == [table]


def test_a_missing_extra_is_reported_before_anything_is_read(bare_machine, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(PolysemyError, match=r"\[contextual\]"):
        polysemy.load("wordnet:es")
    with pytest.raises(PolysemyError, match=r"\[contextual\]"):
        polysemy.embed(write("es.tab", SPANISH))
