"""The JSON API. A request can name a model only by the name that it is served under."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Response
from fastapi.concurrency import run_in_threadpool

from polysemy.api.model import SenseModel
from polysemy.display.plot import NARROWEST, WIDEST
from polysemy.senses.sense import Sense
from polysemy.support.errors import PolysemyError, choose
from polysemy.tagging.tags import Tag
from polysemy.text.tokens import key_of
from polysemy.web import schemas
from polysemy.web.answer import Answer

SVG = "image/svg+xml"
SUGGESTIONS = 10
QUICK_CHARACTERS = 10_000


def _query(description: str, example: object = None, **limits: Any) -> Any:
    return Query(description=description, examples=[example] if example else None, **limits)


ModelName = Annotated[str | None, _query("A name from /api/models. Default: the first.")]
WORD = _query("A word or a phrase, in any inflection.", "mouse", max_length=schemas.MAX_WORD)
Pos = Annotated[str | None, _query("Only this part of speech: n, v, a or r.")]
SenseId = Annotated[
    str, _query("A sense's id, or a synset's name.", "mouse#1", max_length=2 * schemas.MAX_WORD)
]
SenseIds = Annotated[list[str] | None, _query("Senses' ids, instead of a word.", max_length=1_000)]
Count = Annotated[int, _query("How many to list.", ge=1, le=1_000)]


def api(models: Mapping[str, SenseModel]) -> APIRouter:
    router = APIRouter(prefix="/api", responses={"4XX": {"model": schemas.Problem}})

    def model_of(name: str | None) -> SenseModel:
        try:
            return choose("model", next(iter(models)) if name is None else name, models)
        except PolysemyError as error:
            raise HTTPException(404, str(error)) from None

    # A ready response is not checked against its schema, which the tests do instead.
    @router.post("/tag", response_model=schemas.Tagged)
    async def tag(request: schemas.TagRequest) -> Response:
        """Tag the ambiguous words of a text with their senses."""
        model, text, options = model_of(request.model), request.text, request.options()
        return await _answer(request, [text], lambda: _tagged(model.tag(text, **options), request))

    @router.post("/tag/batch", response_model=schemas.TaggedBatch)
    async def tag_batch(request: schemas.BatchRequest) -> Response:
        """Tag several texts at once, which is faster than a request for each."""
        tagged = model_of(request.model).tag_many(request.texts, **request.options())
        return await _answer(
            request, request.texts, lambda: {"documents": [_tagged(t, request) for t in tagged]}
        )

    @router.post("/disambiguate", response_model=schemas.Tag)
    async def disambiguate(request: schemas.TargetRequest) -> Response:
        """Find the sense of one word in a text."""
        model, text, options = model_of(request.model), request.text, request.options()
        return await _answer(
            request, [text], lambda: model.disambiguate(text, **options).to_dict(request.details)
        )

    @router.get("/senses", response_model=list[schemas.Sense])
    def senses(
        word: Annotated[str | None, WORD] = None,
        id: SenseIds = None,
        pos: Pos = None,
        model: ModelName = None,
    ) -> Response:
        """List a word's senses, likeliest first. An unknown word has none."""
        if (word is None) == (id is None):
            raise PolysemyError("Give either a word or the id of a sense.")
        inventory = model_of(model).inventory
        named = [inventory.views[inventory.row_of(name)] for name in id or ()]
        found = named if word is None else inventory.senses(word, pos)
        return Answer([sense.to_dict() for sense in found])

    @router.get("/similar", response_model=list[schemas.Neighbour])
    def similar(sense: SenseId, count: Count = 10, model: ModelName = None) -> Response:
        """List the senses nearest to a sense."""
        return _neighbours(model_of(model).similar(sense, count))

    @router.get("/network", response_model=list[schemas.Neighbour])
    def network(sense: SenseId, count: Count = 100, model: ModelName = None) -> Response:
        """List a sense's neighbours in the generated network: near both it and its word."""
        return _neighbours(model_of(model).network(sense)[:count])

    @router.get("/plot", response_class=Response, responses={200: {"content": {SVG: {}}}})
    def plot(
        word: Annotated[str, WORD],
        pos: Pos = None,
        sense: Annotated[str | None, _query("Only the sense with this id.")] = None,
        width: Annotated[int, _query("In pixels.", ge=NARROWEST, le=WIDEST)] = 720,
        legend: Annotated[bool, _query("List the senses under the picture.")] = True,
        model: ModelName = None,
    ) -> Response:
        """Draw a word's ego network as SVG, with one colour a sense."""
        picture = model_of(model).plot(word, pos=pos, sense=sense, width=width, legend=legend)
        return Response(picture.svg, media_type=SVG)

    @router.get("/words")
    def words(
        prefix: Annotated[str, _query("How the words start.", "mou")] = "", model: ModelName = None
    ) -> list[str]:
        """List the first ten of the model's words that start with a prefix."""
        inventory, start = model_of(model).inventory, key_of(prefix)
        following = islice(inventory.headwords, bisect_left(inventory.headwords, start), None)
        return [w.replace("_", " ") for w in islice(following, SUGGESTIONS) if w.startswith(start)]

    @router.get("/models")
    def list_models() -> list[schemas.Model]:
        """List the models that are served. The first is the default."""
        return [
            schemas.Model(
                name=name,
                language=model.inventory.language,
                words=len(model.inventory),
                senses=len(model.inventory.ids),
                dictionary=model.inventory.meanings.glosses is not None,
            )
            for name, model in models.items()
        ]

    return router


async def _answer(
    request: schemas.Choices, texts: list[str], work: Callable[[], object]
) -> Response:
    """Quick work is done on the spot; slow work gets a thread, so that it holds nobody up.

    Threads with a millisecond of work each would spend longer on handing round the GIL.
    """
    if request.method is None and sum(len(text) + 1 for text in texts) <= QUICK_CHARACTERS:
        return Answer(work())
    return await run_in_threadpool(lambda: Answer(work()))


def _tagged(tags: Iterable[Tag], request: schemas.Choices) -> dict[str, Any]:
    return {"tags": [tag.to_dict(request.details) for tag in tags]}


def _neighbours(found: Iterable[tuple[Sense, float]]) -> Response:
    return Answer(
        [{"id": s.id, "word": s.word, "label": s.label, "cosine": round(c, 4)} for s, c in found]
    )
