import gzip
import shutil
from pathlib import Path

import pytest

import polysemy
from polysemy import PolysemyError
from polysemy.dictionary.lmf import read_lmf
from polysemy.dictionary.senses import plain_inventory

LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.1.dtd">
<LexicalResource><Lexicon id="t" language="en-GB">
<LexicalEntry id="e"><Lemma writtenForm="goose" partOfSpeech="n"/><Form writtenForm="geese"/>
  <Sense id="goose-1" synset="bird"><Count>3</Count></Sense><Sense id="goose-2" synset="fool"/>
</LexicalEntry>
<Synset id="bird"><Definition>a bird that swims</Definition><Example>a wild goose</Example>
  <SynsetRelation relType="also" target="elsewhere"/></Synset>
<Synset id="fool"><SynsetRelation relType="hypernym" target="person"/></Synset>
<Synset id="person"><Definition>a silly, stupid or foolish person</Definition></Synset>
</Lexicon></LexicalResource>"""


def test_a_wordnet_in_lmf(write, starter):
    model = polysemy.embed(write("wn.xml.gz", gzip.compress(LMF.encode())), vectors=starter)
    bird, fool = model.senses("geese")
    assert (bird.id, bird.examples, fool.synset) == ("goose-1", ["a wild goose"], "goose.n.02")
    assert model.disambiguate("you silly, foolish goose", "goose").sense == fool


BOMB = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))


@pytest.mark.parametrize(
    "content",
    [
        LMF[:400],
        LMF.replace(' synset="bird"', ""),
        f'<!DOCTYPE a [<!ENTITY e0 "boom">{BOMB}]><a>&e10;</a>',
    ],
)
def test_bad_xml_is_refused(write, content):
    with pytest.raises(PolysemyError, match=r"wn\.xml"):
        polysemy.embed(write("wn.xml", content))


@pytest.mark.parametrize("filed_as", ["a", "s"])
def test_satellites_are_numbered_among_satellites(write, filed_as):
    types = {"generous": "s", "big": "a", "broad": "s"}
    entries = [
        f'<LexicalEntry id="e-{id}"><Lemma writtenForm="large" partOfSpeech="{filed_as if type == "s" else "a"}"/>'
        f'<Sense id="large-{id}" synset="{id}"/></LexicalEntry>'
        for id, type in types.items()
    ]
    synsets = [f'<Synset id="{id}" partOfSpeech="{type}"/>' for id, type in types.items()]
    path = write("wn.xml", f"<Lexicon>{''.join(entries + synsets)}</Lexicon>")
    names = [concept.name for concept in read_lmf(path).concepts]
    assert names == ["large.s.01", "large.a.02", "large.s.02"]


def lexicon(id, language, *content, tag="Lexicon"):
    return f'<{tag} id="{id}" language="{language}" label="{id}" license="CC0">{"".join(content)}</{tag}>'


def resource(*lexicons):
    return f"<LexicalResource>{''.join(lexicons)}</LexicalResource>"


def entry(word, id, synset, more=""):
    lemma = f'<Lemma writtenForm="{word}" partOfSpeech="n"/>'
    return f'<LexicalEntry id="e-{id}">{lemma}<Sense id="{id}" synset="{synset}" {more}/></LexicalEntry>'


def read(path, language=None):
    dictionary = read_lmf(path, language)
    return plain_inventory(dictionary, dictionary.language)


ENGLISH = lexicon(
    "base",
    "en",
    entry("dog", "dog-1", "en-dog"),
    '<Synset id="en-dog" ili="i46360"><Definition>it barks</Definition>'
    '<SynsetRelation relType="also" target="en-cat"/></Synset><Synset id="en-cat" ili="i46593"/>',
)


def spanish(required):
    synsets = '<Synset id="es-dog" ili="i46360"/><Synset id="es-cat" ili="i46593"/>'
    entries = entry("perro", "perro-1", "es-dog") + entry("gato", "gato-1", "es-cat")
    gap = entry("GAP!", "gap-1", "es-dog")
    return lexicon("es", "es", f'<Requires id="{required}" version="1"/>', entries, gap, synsets)


def test_senses_are_in_the_order_of_their_numbers_and_synsets_in_that_of_their_members(write):
    entries = entry("God", "s2", "y2", 'n="2"') + entry("god", "s1", "y1", 'n="1"')
    synsets = entry("deity", "s3", "y1") + '<Synset id="y1" members="e-s3 s1"/>'
    senses = read(write("a.xml", resource(lexicon("t", "en", entries, synsets))))["god"]
    assert [(own.id, own.synset) for own in senses] == [("s1", "deity.n.01"), ("s2", "god.n.02")]


@pytest.mark.parametrize(
    ("word", "id", "key"),
    [
        ("ice cream", "oewn-ice_cream__1.13.00..", "ice_cream%1:13:00::"),
        ("o'clock", "oewn-o-ap-clock__4.02.00..", "o'clock%4:02:00::"),
        ("huge", "oewn-huge__5.00.01.large.00", "huge%5:00:01:large:00"),
    ],
)
def test_open_english_wordnets_ids_become_sense_keys(write, word, id, key):
    inventory = read(write("a.xml", resource(lexicon("oewn", "en", entry(word, id, "y")))))
    assert list(inventory.ids) == [key]


def test_a_required_lexicon_lends_its_definitions_and_links(write):
    inventory = read(write("a.xml", resource(ENGLISH, spanish("base"))))
    assert (inventory.language, list(inventory)) == ("es", ["gato", "perro"])
    assert inventory["perro"][0].gloss == "it barks"
    assert inventory.meanings.links[0, 1] == 1


def test_an_installed_wordnet_stands_in_for_the_english_one(write, beside_debian):
    inventory = read(write("a.xml", resource(spanish("omw-en"))))
    [dog] = inventory["perro"]
    assert (dog.synset, dog.offset) == ("dog.n.01", "02084071-n")
    assert "genus Canis" in dog.gloss
    assert inventory.meanings.links[[0]].sum() > 10


def test_languages_are_kept_apart(write):
    path = write("a.xml", resource(ENGLISH, lexicon("de", "de", entry("Hund", "h", "de-dog"))))
    with pytest.raises(PolysemyError, match="--language one of: de, en"):
        polysemy.embed(path)
    assert (list(read(path, "de")), list(read(path, "en"))) == (["Hund"], ["dog"])


def test_an_extension_adds_to_its_base(write):
    additions = (
        '<Extends id="base" version="1"/>',
        '<ExternalLexicalEntry id="e-dog-1"><Form writtenForm="doggos"/><Sense id="dog-2" synset="cad"/></ExternalLexicalEntry>',
        '<ExternalSynset id="en-dog"><Example>a good dog</Example></ExternalSynset>',
    )
    path = write("more.xml", resource(lexicon("more", "en", *additions, tag="LexiconExtension")))
    with pytest.raises(PolysemyError, match="only extends the lexicon base"):
        read(path)
    write("base.xml", resource(ENGLISH))
    senses = read(path)["doggos"]
    assert [(own.id, own.examples) for own in senses] == [("dog-1", ["a good dog"]), ("dog-2", [])]


def test_a_released_archive_is_read_with_its_licence(write, tmp_path, starter):
    write("omw/en/en.xml", resource(ENGLISH))
    write("omw/es/es.xml", resource(spanish("base")))
    write("omw/es/LICENSE", "free")
    archive = Path(shutil.make_archive(tmp_path / "omw-1.4", "xztar", tmp_path, "omw"))
    assert read(archive)["perro"][0].gloss == read(tmp_path / "omw")["perro"][0].gloss == "it barks"
    assert polysemy.embed(archive, language="en", vectors=starter).info()["licence"] == "CC0"
    with pytest.raises(PolysemyError, match=r"Cannot read .*cut\.tar\.xz"):
        read(write("cut.tar.xz", archive.read_bytes()[:200]))
