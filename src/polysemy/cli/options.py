"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from polysemy.text.sources import InputFormat

ModelName = Annotated[
    str | None,
    Parameter(
        ["--model", "-m"],
        help="A model folder, wordnet, wordnet-coarse, or another language's wordnet, as in "
        "wordnet:es. Default: the English starter.",
    ),
]
Output = Annotated[str, Parameter(["--output", "-o"], help="The model folder to write.")]
Format = Annotated[Literal["text", "json"], Parameter(help="text for people, json for programs.")]
Encoding = Annotated[str, Parameter(help="The encoding of text files.")]
Field = Annotated[str, Parameter(help="The column or field that holds a record's text.")]
InputFormatName = Annotated[
    InputFormat | None,
    Parameter(help="For input whose suffix does not say. lines never joins wrapped lines."),
]
ExampleCorpus = Annotated[
    list[str] | None, Parameter(help="A file or folder of text to draw example sentences from.")
]
CorpusToLearn = Annotated[
    list[Path] | None,
    Parameter(
        help="Files or folders of unlabelled text, from which a glossary learns.",
        consume_multiple=True,
        negative=(),
    ),
]
MinConfidence = Annotated[float, Parameter(help="Give no sense below this probability.")]
Workers = Annotated[int | None, Parameter(help="Cores to use. Default: all.")]
Scheduler = Annotated[str | None, Parameter(help="The address of a Dask scheduler to work on.")]
Device = Annotated[str | None, Parameter(help="A PyTorch device to search on, such as cuda.")]
Flag = Annotated[bool, Parameter(negative=())]
