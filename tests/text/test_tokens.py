import pytest
from hypothesis import given
from hypothesis import strategies as st

from polysemy import Document, PolysemyError
from polysemy.text.tokens import tokenize


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("A well-known café, isn't it?", "A well-known café , isn't it ?"),
        ("the bank's 3.14 U.S. rate", "the bank 's 3.14 U.S. rate"),
        ("cafe\u0301 👨‍👩‍👧!", "cafe\u0301 👨‍👩‍👧 !"),
        ("«Замок»—это дом", "« Замок » — это дом"),
        ("银行ATM", "银 行 ATM"),
        ("हिन्दी भाषा", "हिन्दी भाषा"),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text) == tokens.split(" ")


@given(st.text())
def test_offsets_point_at_the_tokens(text):
    document = Document(text)
    assert document.tokens == tokenize(text)
    for at, token in enumerate(document.tokens):
        assert text[slice(*document.span(at, at + 1))] == token
        assert document.tokens_in(*document.span(at, at + 1)) == (at, at + 1)


@given(st.text("ab.'-s1 \n\u00a0é银"))
def test_training_by_chunks_sees_the_same_tokens(text):
    assert [token for chunk in text.split() for token in tokenize(chunk)] == tokenize(text)


def test_sentences():
    assert Document("It rained, e.g. here. Then it stopped!\r\n\r\nbye").sentences == [0, 6, 10]


def test_foreign_tokens_must_be_in_the_text():
    assert Document.from_tokens(["a", "b c"], text=" a  b c").span(1, 2) == (4, 7)
    with pytest.raises(PolysemyError, match="not in the text"):
        Document.from_tokens(["a", "z"], text="a b")
