import gzip

import pytest

import polysemy
from polysemy import PolysemyError
from polysemy.dictionary.lmf import read_lmf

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
