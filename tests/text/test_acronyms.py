import pytest
from hypothesis import given
from hypothesis import strategies as st

from polysemy import Document
from polysemy.text.acronyms import definitions_in, opening_long_form


def defined(text):
    found = definitions_in(Document(text))
    return [(own.acronym, own.long_form) for own in found if own.is_clear]


@pytest.mark.parametrize(
    ("text", "acronym", "long_form"),
    [
        ("She began cognitive therapy (CT) in May.", "CT", "cognitive therapy"),
        ("We train deep neural networks ( DNNs ) .", "DNN", "deep neural networks"),
        ("A CT (computed\ntomography) was done.", "CT", "computed tomography"),
        ('this Statement of Work (the "SOW")', "SOW", "Statement of Work"),
        ("the Food and Drug Administration (FDA; 2019)", "FDA", "Food and Drug Administration"),
        ("An early electrocardiogram (ECG)", "ECG", "electrocardiogram"),
        ("long short - term memory [LSTM]", "LSTM", "long short - term memory"),
        ("Parkinson's disease (PD)", "PD", "Parkinson's disease"),
        ("in business-to-business (B2B) sales", "B2B", "business-to-business"),
        ("Here PM stands for particulate matter in air.", "PM", "particulate matter"),
    ],
)
def test_definitions(text, acronym, long_form):
    assert defined(text) == [(acronym, long_form)]


@pytest.mark.parametrize(
    "text",
    [
        "We imaged the chest (CT) and the head (MRI).",
        "A scan with contrast (CT) was done.",
        "Ask Jane Doe (PM) first.",
        "The CT (see below) was clear.",
        "It was cold. Then (CT) came.",
    ],
)
def test_a_bracket_alone_defines_nothing(text):
    assert defined(text) == []


@pytest.mark.parametrize(
    ("definition", "long_form"),
    [
        ("Project manager, who plans", "Project manager"),
        ("The project manager who plans work", "project manager"),
        ("Someone who plans work", ""),
    ],
)
def test_a_definition_may_open_with_the_long_form(definition, long_form):
    assert opening_long_form("PM", definition) == long_form


@given(st.lists(st.sampled_from(["(", ")", "AB", "all", "big", '"', "-", "=", "the", "."])))
def test_a_long_form_is_where_it_is_said_to_be(tokens):
    document = Document.from_tokens([*tokens, "all", "big", "(", "AB", ")", *tokens])
    found = definitions_in(document)
    assert found
    for own in found:
        assert " ".join(document.tokens[own.first : own.last]) == own.long_form
        assert document.tokens[own.at] == "AB"
