"""The JSON API. A request can name a model only by the name that it is served under.

The calls return ready responses, which FastAPI does not check against their schemas. The tests do
that instead.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from polysemy.api.examples import Examples, sense_record
from polysemy.api.model import SenseModel
from polysemy.api.uses import Sentences
from polysemy.display.plot import NARROWEST, WIDEST
from polysemy.senses.sense import Sense
from polysemy.support.errors import PolysemyError, choose
from polysemy.tagging.tags import Tag
from polysemy.text.document import Document
from polysemy.web import schemas
from polysemy.web.answer import Answer, BoundedJson, array_of
from polysemy.web.problems import check_query
from polysemy.web.schemas import FROM_MODEL, MAX_WORD
from polysemy.web.served import ServedModel
from polysemy.web.work import ANSWER_BYTES_OF_STEP, count_work

SVG = "image/svg+xml"
MOST_LISTED = 1_000
# A request within both of these is answered without a thread.
QUICK_CHARACTERS = 10_000
QUICK_STEPS = 15_000

Tagging = Callable[[SenseModel, list[Document], BoundedJson], bytes]
"""Tags a request's documents with its model, and encodes the answer."""


class Service:
    """The models of one application, and its limits."""

    def __init__(
        self,
        models: Mapping[str, SenseModel],
        max_work: int,
        examples: Mapping[str, Examples],
        sentences: Mapping[str, Sentences],
    ) -> None:
        self.models = {
            name: ServedModel(name, model, examples.get(name, {}), sentences.get(name))
            for name, model in models.items()
        }
        self.max_work = max_work

    def served(self, name: str | None) -> ServedModel:
        """The model with this name, or the first."""
        if name is None:
            name = next(iter(self.models))
        try:
            return choose("model", name, self.models)
        except PolysemyError as error:
            raise HTTPException(404, str(error)) from None

    def model(self, name: str | None) -> SenseModel:
        return self.served(name).model

    def listing(self, records: Iterable[object]) -> Response:
        return Answer(self._json().array(records))

    async def tagged(self, choices: schemas.Choices, texts: list[str], tag: Tagging) -> Response:
        """Tag the texts, unless that is too much work.

        Slow work gets a thread, so that it holds nobody up. Quick work is done on the spot, since
        threads with a millisecond of work each would spend longer on handing round the GIL.
        """
        served = self.served(choices.model)
        documents = [Document(text) for text in texts]
        corrections = choices.corrections or []

        def count() -> float:
            return count_work(served.model, documents, choices, self.max_work)

        def answer() -> Response:
            model = served.corrector.taught(corrections, choices.method)
            return Answer(tag(model, documents, self._json()))

        is_short = sum(len(text) + 1 for text in texts) <= QUICK_CHARACTERS and not corrections
        steps = count() if is_short else await run_in_threadpool(count)
        # Another method may first have to load an encoder or compile its kernels.
        if is_short and steps <= QUICK_STEPS and choices.method is None:
            return answer()
        return await run_in_threadpool(answer)

    def _json(self) -> BoundedJson:
        return BoundedJson(ANSWER_BYTES_OF_STEP * self.max_work)


def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def _query(description: str, **constraints: Any) -> Any:
    return Query(description=description, **constraints)


WORD = _query("A word or a phrase, in any inflection.", examples=FROM_MODEL, max_length=MAX_WORD)
ModelName = Annotated[str | None, _query("A name from /api/models. Default: the first.")]
Pos = Annotated[str | None, _query("Only this part of speech: n, v, a or r.")]
SenseId = Annotated[
    str, _query("A sense's id, or a synset's name.", examples=FROM_MODEL, max_length=2 * MAX_WORD)
]
SenseIds = Annotated[
    list[str] | None, _query("Senses' ids, instead of a word.", max_length=MOST_LISTED)
]
Prefix = Annotated[
    str, _query("How the words start, in any case.", examples=FROM_MODEL, max_length=MAX_WORD)
]
Count = Annotated[int, _query("How many to list.", ge=1, le=MOST_LISTED)]

router = APIRouter(
    prefix="/api",
    dependencies=[Depends(check_query)],
    responses={"4XX": {"model": schemas.Problem}},
)


@router.post("/tag", response_model=schemas.Tagged)
async def tag(request: Request, body: schemas.TagRequest) -> Response:
    """Tag the ambiguous words of a text with their senses."""

    def tag_text(model: SenseModel, documents: list[Document], json: BoundedJson) -> bytes:
        tags = model.tag(documents[0], **body.options())
        if not body.corrections:
            return _tagged_json(tags, body.details, json)
        new_senses = _service(request).served(body.model).corrector.new_senses(model)
        of_tags = json.array(each.to_dict(body.details) for each in tags)
        of_senses = json.array(_sense(sense, {}, True) for sense in new_senses)
        return b'{"tags":%b,"new_senses":%b}' % (of_tags, of_senses)

    return await _service(request).tagged(body, [body.text], tag_text)


@router.post("/tag/batch", response_model=schemas.TaggedBatch)
async def tag_batch(request: Request, body: schemas.BatchRequest) -> Response:
    """Tag several texts at once, which is faster than a request for each."""

    def tag_texts(model: SenseModel, documents: list[Document], json: BoundedJson) -> bytes:
        tagged = model.tag_many(documents, **body.options())
        pieces = (_tagged_json(tags, body.details, json) for tags in tagged)
        return b'{"documents":%b}' % array_of(pieces)

    return await _service(request).tagged(body, body.texts, tag_texts)


@router.post("/disambiguate", response_model=schemas.Tag)
async def disambiguate(request: Request, body: schemas.TargetRequest) -> Response:
    """Find the sense of one word in a text."""
    if body.word is None and body.span is None:
        raise HTTPException(422, "Name the word to disambiguate, or give its span.")

    def tag_target(model: SenseModel, documents: list[Document], json: BoundedJson) -> bytes:
        found = model.disambiguate(documents[0], **body.options())
        return json.value(found.to_dict(body.details))

    return await _service(request).tagged(body, [body.text], tag_target)


@router.post("/uncertain", response_model=schemas.Uses)
async def uncertain(request: Request, body: schemas.UncertainRequest) -> Response:
    """List the uses of a word, in the server's corpus, of which the model is least certain."""
    service = _service(request)
    sentences = service.served(body.model).sentences
    texts = sentences.of_word(body.word) if sentences else []
    done = {(correction.text, correction.start) for correction in body.corrections or []}

    def least_certain(model: SenseModel, documents: list[Document], json: BoundedJson) -> bytes:
        uses = [
            (text, tag)
            for text, tags in zip(texts, model.tag_many(documents, **body.options()), strict=True)
            for tag in tags
            if tag.confidence is not None and (text, tag.start) not in done
        ]
        uses.sort(key=lambda use: use[1].confidence or 0)
        shown = uses[: body.count]
        records = ({"text": text, "tag": tag.to_dict(body.details)} for text, tag in shown)
        return b'{"uses":%b}' % json.array(records)

    return await service.tagged(body, texts, least_certain)


@router.get("/senses", response_model=list[schemas.Sense])
def senses(
    request: Request,
    word: Annotated[str | None, WORD] = None,
    id: SenseIds = None,
    pos: Pos = None,
    model: ModelName = None,
) -> Response:
    """List a word's senses, likeliest first. An unknown word has none."""
    service = _service(request)
    if word is not None and id is None:
        found = service.model(model).senses(word, pos)
    elif id is not None and word is None and pos is None:
        inventory = service.model(model).inventory
        found = [inventory.views[inventory.row_of(sense_id)] for sense_id in id]
    else:
        raise HTTPException(422, "Give either a word and perhaps its pos, or the ids of senses.")
    examples = service.served(model).corpus_examples
    is_named = service.model(model).is_named
    return service.listing(_sense(sense, examples, is_named(sense)) for sense in found)


@router.get("/similar", response_model=list[schemas.Neighbour])
def similar(
    request: Request, sense: SenseId, count: Count = 10, model: ModelName = None
) -> Response:
    """List the senses nearest to a sense."""
    service = _service(request)
    neighbours = service.model(model).similar(sense, count)
    return service.listing(_neighbour(other, cosine) for other, cosine in neighbours)


@router.get("/network", response_model=list[schemas.Neighbour])
def network(
    request: Request, sense: SenseId, count: Count = 100, model: ModelName = None
) -> Response:
    """List a sense's neighbours in the generated network: near both it and its word."""
    service = _service(request)
    neighbours = service.model(model).network(sense)[:count]
    return service.listing(_neighbour(other, cosine) for other, cosine in neighbours)


@router.get("/plot", response_class=Response, responses={200: {"content": {SVG: {}}}})
def plot(
    request: Request,
    word: Annotated[str, WORD],
    pos: Pos = None,
    sense: Annotated[str | None, _query("Only the sense with this id.")] = None,
    width: Annotated[int, _query("In pixels.", ge=NARROWEST, le=WIDEST)] = 720,
    legend: Annotated[bool, _query("List the senses under the picture.")] = True,
    model: ModelName = None,
) -> Response:
    """Draw a word's ego network as SVG, with one colour a sense."""
    chosen = _service(request).model(model)
    picture = chosen.plot(word, pos=pos, sense=sense, width=width, legend=legend)
    return Response(picture.svg, media_type=SVG)


@router.get("/words")
def words(request: Request, prefix: Prefix = "", model: ModelName = None) -> list[str]:
    """List the first ten of the model's words that start with a prefix."""
    return _service(request).served(model).words_starting(prefix)


@router.get("/models")
def list_models(request: Request) -> list[schemas.Model]:
    """List the models that are served. The first is the default."""
    return [served.description() for served in _service(request).models.values()]


def _tagged_json(tags: Iterable[Tag], details: bool, json: BoundedJson) -> bytes:
    return b'{"tags":%b}' % json.array(each.to_dict(details) for each in tags)


def _sense(sense: Sense, examples: Examples, is_named: bool) -> dict[str, Any]:
    record = sense_record(sense, examples)
    return record | {"named": True} if is_named else record


def _neighbour(sense: Sense, cosine: float) -> dict[str, Any]:
    return {"id": sense.id, "word": sense.word, "label": sense.label, "cosine": round(cosine, 4)}
