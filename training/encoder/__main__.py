"""The commands that train the sense space. docs/training.md gives their order."""

from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from polysemy.encoder.encoder import DEFAULT_ENCODER, Encoder
from training.encoder import blending, direct, labelling, predictor, reader, student, teacher

app = App(name="python -m training.encoder", help=__doc__)
FLAT = Parameter(name="*")


@app.command(name="teacher")
def train_teacher(
    data: Path,
    folder: Path,
    *,
    label: bool = True,
    recipe: Annotated[teacher.Recipe | None, FLAT] = None,
) -> None:
    """Train the teacher, and label the data with it."""
    teacher.train(data, folder, recipe or teacher.Recipe(), label)


@app.command(name="student")
def train_student(
    data: Path, labels: Path, folder: Path, *, recipe: Annotated[student.Recipe | None, FLAT] = None
) -> None:
    """Train an encoder on the labels in the teacher's folder."""
    student.train(data, labels, folder, recipe or student.Recipe())


@app.command(name="reader")
def train_reader(
    data: Path, folder: Path, *, recipe: Annotated[reader.Recipe | None, FLAT] = None
) -> None:
    """Train an encoder for the sense space that ships, which stays as it is."""
    reader.train(data, folder, recipe or reader.Recipe())


@app.command(name="blend")
def blend_adapters(early: Path, late: Path, folder: Path, *, change: float = 0.75) -> None:
    """Average the adapters in two folders, and keep a share of their change from the base."""
    blending.blend(*(own / direct.ADAPTER for own in (early, late, folder)), change)


@app.command(name="adapter")
def write_adapter(data: Path, folder: Path, *, base: str) -> None:
    """Make an encoder of the teacher itself, whose reader of uses has this small base."""
    direct.write_adapter(data, folder, base)


@app.command(name="label")
def write_labels(data: Path, folder: Path, *, rounds: int, encoder: str = DEFAULT_ENCODER) -> None:
    """Label a part of the data with an encoder that has been shipped, in rounds of sentences."""
    labelling.label(data, folder, Encoder(encoder), rounds)


@app.command(name="predictor")
def train_predictor(
    data: Path,
    labels: Path,
    folder: Path,
    *,
    recipe: Annotated[predictor.Recipe | None, FLAT] = None,
) -> None:
    """Train the default method's network on the labels in the teacher's folder."""
    predictor.train(data, labels, folder, recipe or predictor.Recipe())


if __name__ == "__main__":
    app()
