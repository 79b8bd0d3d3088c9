import pytest
from hypothesis import given
from hypothesis import strategies as st

import polysemy
from polysemy import PolysemyError
from polysemy.dictionary.glossary import read_glossary

ROWS = [
    ("PM", "Project manager, who plans the team's work and schedule"),
    ("PM", "Preventive maintenance: servicing pumps and machines before they fail"),
    ("IT", "The department that looks after computers"),
    ("Burn rate", "How fast cash is spent"),
]


@pytest.fixture(scope="module")
def glossary(starter):
    return polysemy.embed([{"word": w, "definition": d} for w, d in ROWS], vectors=starter)


def test_every_term_is_tagged_and_acronyms_keep_their_case(glossary):
    tags = glossary.tag("It is 3 pm and IT says it knows our burn rates.")
    assert [(tag.text, tag.sense.id) for tag in tags] == [
        ("IT", "IT#1"),
        ("burn rates", "Burn_rate#1"),
    ]
    assert glossary.disambiguate("it is IT", "IT").start == 6


@pytest.mark.parametrize("method", ["default", "similarity", "lesk"])
def test_context_decides(glossary, method):
    texts = ["Our PM moved the schedule", "The pumps are due for their PMs"]
    assert [tags[0].sense.id for tags in glossary.tag_many(texts, method=method)] == [
        "PM#1",
        "PM#2",
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("g.csv", 'word,definition\nPM,"a, b"\nPM,c\n'),
        (
            "g.csv",
            '\ufeffOur terms;;\r\n;;\r\nDefinition; WORD ;\r\na, b;PM ;\r\n;;\r\n"c";PM;\r\n',
        ),
        ("g.csv", 'sep=,\nTerm, Meaning\n\nPM, "a,\n b"\nPM,c'),
        ("g.tsv", "word\tdefinition\tcount\nPM\ta, b\nPM\tc\t0\n"),
        (
            "g.jsonl",
            '{"Word": "PM", "definition": "a, b"}\n{"word": "PM", "definition": "c", "id": null}',
        ),
    ],
)
def test_layouts(write, name, content):
    read = read_glossary(write(name, content), "utf-8")
    assert [(e.id, c.definition) for e, c in zip(read.entries, read.concepts, strict=True)] == [
        ("PM#1", "a, b"),
        ("PM#2", "c"),
    ]


def test_phrases_stop_at_breaks_and_nan_is_blank(starter):
    rows = [{"word": w, "definition": "a thing", "id": float("nan")} for w in (".NET", "hot dog")]
    tags = polysemy.embed(rows, vectors=starter).tag("Up. NET is hot\n\ndog .NET hot\ndog")
    assert [(tag.start, tag.sense.id) for tag in tags] == [(20, ".NET#1"), (25, "hot_dog#1")]


def test_optional_columns(write, starter):
    path = write(
        "g.csv",
        'id,word,pos,definition,examples,count\nx,run,Verb,move fast,I run|we run,1\ny,run,n,a score,,"1,200"\n',
    )
    noun, verb = polysemy.embed(path, vectors=starter).senses("runs")
    assert (noun.id, noun.prior > 0.99, verb.pos, verb.examples) == (
        "y",
        True,
        "v",
        ["I run", "we run"],
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("PM,a manager\n", "no header row"),
        ("word,definition\nPM,\n", "line 2: the definition is missing"),
        ("word,definition\nPM,a, b\n", "line 2: more cells"),
        ('word,definition\nPM,"a\nIT,b\n', "line 2: a quotation mark"),
        ("word,definition,id\nPM,a,x\nIT,b,x\n", "line 3: the id x"),
        ("word,definition,count\nPM,a,many\n", "line 2: the count"),
        ("word,definition,pos\nPM,a,thing\n", "line 2: 'thing'"),
        ('word,definition\nPM,"a\nIT, b\nHR,"c"\n', "line 2: a quotation mark"),
        ("Lemma,Term,Definition\nPM,a,b\n", "two columns could be the word"),
        ("word,definition\n", "no senses"),
    ],
)
def test_refusals(write, content, message):
    with pytest.raises(PolysemyError, match=message):
        polysemy.embed(write("g.csv", content))


@given(st.text('ab1,;"\t\n\r\0 '))
def test_anything_is_read_or_refused(tmp_path_factory, content):
    (path := tmp_path_factory.mktemp("fuzz") / "g.csv").write_text(
        "word,definition,count\n" + content
    )
    try:
        assert all(entry.word for entry in read_glossary(path, "utf-8").entries)
    except PolysemyError as error:
        assert "g.csv" in str(error)
