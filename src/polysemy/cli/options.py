"""Options that several commands share."""

from typing import Annotated, Literal

from cyclopts import Parameter

ModelName = Annotated[
    str | None,
    Parameter(["--model", "-m"], help="A model folder or wordnet. Default: the English starter."),
]
Output = Annotated[str, Parameter(["--output", "-o"], help="The model folder to write.")]
Format = Annotated[Literal["text", "json"], Parameter(help="text for people, json for programs.")]
Encoding = Annotated[str, Parameter(help="The encoding of text files.")]
Field = Annotated[str, Parameter(help="The field that holds the text in JSON Lines.")]
MinConfidence = Annotated[float, Parameter(help="Give no sense below this probability.")]
Workers = Annotated[int | None, Parameter(help="Cores to use. Default: all.")]
Scheduler = Annotated[str | None, Parameter(help="The address of a Dask scheduler to work on.")]
Device = Annotated[str | None, Parameter(help="A PyTorch device to search on, such as cuda.")]
Flag = Annotated[bool, Parameter(negative=())]
