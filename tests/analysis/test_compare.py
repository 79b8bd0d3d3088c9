import csv
import io
import json
import pickle
import random
from dataclasses import replace

import pytest

import polysemy
from polysemy import PolysemyError, PolysemyWarning

WORDS = ["week", "mouse"]


@pytest.fixture(scope="module")
def halves(corpus):
    lines = corpus.read_text().splitlines()
    random.Random(0).shuffle(lines)
    return lines[:1_500], lines[1_500:3_000]


def test_a_new_meaning_is_a_change_and_a_new_topic_is_not(old, new, texts, method):
    mouse, week = polysemy.compare(old, new, words=WORDS, method=method)
    assert (mouse.word, mouse.significant, week.significant) == ("mouse", True, False)
    assert mouse.score > 2 * week.score
    assert mouse.counts == {"old": 12, "new": 12}
    assert mouse.gained[0].lines["new"][0].text in texts["device"]
    assert mouse.lost[0].lines["old"][0].text in texts["animal"]
    assert sum(sense.shares["new"] for sense in mouse.senses) == pytest.approx(1)
    assert not week.gained + week.lost


def test_frequency_and_size_are_no_change(texts):
    uses = texts["animal"] + texts["device"]
    more = [f"{opening} {use}" for opening in ("Well,", "And so", "Then") for use in uses]
    [change] = polysemy.compare(uses, more * 5 + texts["farm"] * 50, words="mouse")
    assert change.counts == {"old": 24, "new": 360}
    assert (change.score, change.significant) == (0, False)


def test_a_planted_change_is_the_only_one_in_a_whole_vocabulary(halves, topics, induced):
    host, donor = topics[5][0], topics[9][0]
    merged = [line.replace(donor, host) for line in halves[1]]
    changes = polysemy.compare(halves[0], merged, model=induced, close_words=20, uses=60)
    assert len(changes) > 400
    assert [change.word for change in changes if change.significant] == [host]
    assert changes[0].word == host
    assert changes[0].sampled["new"] > 30 >= changes[-1].sampled["new"]  # the two looks
    assert set(changes[0].gained[0].label.split(", ")) <= set(topics[9])


def test_what_every_word_does_is_no_change(halves, topics, induced):
    dice = random.Random(0)

    def with_jargon(line):
        return " ".join(f"{word} {dice.choice(topics[30])}" for word in line[:-1].split())

    shifted = list(map(with_jargon, halves[1]))
    changes = polysemy.compare(halves[0], shifted, model=induced, words=topics[3] + topics[4])
    assert not any(change.significant for change in changes)


def test_a_model_names_the_senses(old, new, wordnet):
    [change] = polysemy.compare(old, new, model=wordnet, words="mouse")
    assert [share.sense.id for share in change.gained] == ["mouse%1:06:00::"]
    assert change.lost[0].label == "a small furry animal with a long tail"
    assert pickle.loads(pickle.dumps(change)) == change


def test_results_repeat_on_any_number_of_workers(halves, topics, induced):
    words = [word for topic in topics[:3] for word in topic]
    one, three = (polysemy.compare(*halves, model=induced, words=words, workers=n) for n in (1, 3))
    assert one == three


def test_a_column_of_dates_gives_shares_over_time(texts, write, cli):
    years = {2010: texts["device"], 1950: texts["animal"], 1980: texts["farm"]}
    years[1995] = texts["animal"][:6] + texts["device"][:6]
    rows = [{"Date": f"{year}-05-01", "text": text} for year, own in years.items() for text in own]
    table = write("news.jsonl", "\n".join(map(json.dumps, rows)))
    record = json.loads(
        cli(
            "compare", table, "--by", "date", "--period", "year", "-w", "mouse", "--format", "jsonl"
        )
    )
    assert record["counts"] == {"1950": 12, "1980": 0, "1995": 12, "2010": 12}
    assert record["between"] == ["1950", "2010"]
    gained = next(sense for sense in record["senses"] if sense["trend"] == "gained")
    early, unused, middle, late = gained["shares"].values()
    assert unused is None
    assert early < middle < late
    assert "Choose from: Date, text" in cli("compare", table, "--by", "year", fails=True)


def test_the_command_writes_each_format(old, new, write, cli, tmp_path):
    files = [write("then.txt", "\n".join(old)), write("now.txt", "\n".join(new))]
    arguments = ["compare", *files, "-w", "week,mouse", "-o", tmp_path / "out.csv"]
    shown = cli(*arguments)
    assert shown.startswith("mouse")
    assert "(gained)" in shown
    rows = list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text())))
    assert (rows[0]["word"], rows[0]["significant"], rows[0]["uses then"]) == (
        "mouse",
        "true",
        "12",
    )
    assert "exists" in cli(*arguments, fails=True)
    [line] = cli(*arguments, "--force", "--format", "jsonl", "--top", 1).splitlines()
    use = next(use for sense in json.loads(line)["senses"] for use in sense["lines"]["now"])
    assert (use["file"], use["text"]) == (str(files[1]), new[use["line"] - 1])
    assert "End its name in" in cli("compare", *files, "-o", "out.doc", fails=True)


def test_a_rare_word_is_left_out_with_a_warning(old, new):
    with pytest.warns(PolysemyWarning, match="'owl', with 1 in old, 0 in new"):
        changes = polysemy.compare(old, new, words=["owl", "mouse"])
    assert [change.word for change in changes] == ["mouse"]


def test_the_multilingual_encoder_reads_a_language_without_vectors(spanish):
    [change] = polysemy.compare(*spanish, words="banco", language="es", min_uses=6)
    assert change.significant
    assert change.gained[0].lines["new"][0].text in spanish[1]
    assert not {"el", "del", "de"} & set(change.gained[0].label.split(", "))


def test_a_model_must_be_for_the_language(halves, topics, induced):
    german = replace(induced, inventory=replace(induced.inventory, language="de"))
    assert polysemy.compare(*halves, model=german, language="de", words=topics[0][:1])
    with pytest.raises(PolysemyError, match="such as wordnet:de"):
        polysemy.compare(*halves, model=induced, language="de")
    with pytest.warns(PolysemyWarning, match="knows few"):
        polysemy.compare(*halves, words=topics[0][:1])


@pytest.mark.parametrize(
    ("second", "options", "message"),
    [
        ([], {}, "'new' is empty"),
        (iter([" ", ""]), {}, "'new' is empty"),
        (["Nothing is the same here."], {}, "no shared words"),
        (["A mouse ran."] * 30, {"words": ["mouse"]}, r"too few uses.*30 \(1 different\) in new"),
        (["A mouse ran."], {"words": []}, "list of words is empty"),
        (None, {}, "Give two corpora"),
        (5, {}, "not int"),
        (["a b"], {"method": "lesk"}, "no method 'lesk'"),
        (["a b"], {"rate": 5}, "rate must be below 1"),
        (["a b"], {"uses": 10**6}, "at most 2,000"),
        (["a b"], {"period": "year"}, "--by"),
    ],
)
def test_what_cannot_be_compared_gets_a_message(old, second, options, message):
    with pytest.raises(PolysemyError, match=message):
        polysemy.compare(old, second, **options)


def test_dwug_is_scored_by_rank(texts, write):
    periods = {
        "mouse_nn": (texts["animal"], texts["device"]),
        "mixture_nn": (texts["animal"], texts["animal"][:6] + texts["device"][:6]),
        "week_nn": (texts["farm"], texts["farm"]),
    }
    rows = ["word\tperiod\tstart\tend\tcluster\ttext"]
    for word, sides in periods.items():
        for period, lines in enumerate(sides, 1):
            for line in lines:
                text = f'"It was  late." {line[:-1]} {len(word)}.'
                start = max(text.lower().find(form) for form in ("mouse", "mice", "week"))
                rows.append(f"{word}\t{period}\t{start}\t{start + 4}\t0\t{text}")
    write("uses.tsv", "\n".join(rows))
    gold = write(
        "change.tsv", "word\tgraded\tbinary\nmouse_nn\t1\t1\nmixture_nn\t0.5\t1\nweek_nn\t0\t0\n"
    )
    report = polysemy.evaluate("dwug", gold.parent)
    assert (report.instances, report.rows["system"]["Spearman"]) == (3, pytest.approx(1))
    assert report.answers[0].startswith("mouse_nn\t")
