import pytest

from polysemy import PolysemyError, PolysemyWarning
from polysemy.sensegram.lexical_sample import COLUMNS, is_sample, tag_sample


def tagged(model, path):
    return b"".join(tag_sample(model, path, "utf-8", 0, {})).decode()


@pytest.mark.parametrize("shift", range(len(COLUMNS)))
def test_columns_are_found_by_name(toy, write, shift):
    names = COLUMNS[shift:] + COLUMNS[:shift]

    def sample(prediction):
        cells = {"target": "bat", "gold_sense_ids": "GOLD", "context": "cave\tbat"}
        cells["predict_sense_ids"] = prediction
        row = "\t".join(cells.get(name, "") for name in names)
        return "\t".join(names).title() + f"\r\n{row}\r\n"

    path = write("s.tsv", sample(""))
    assert is_sample(path)
    assert tagged(toy, path) == sample("2")


def test_a_row_that_lacks_its_target_gets_no_sense(toy, write):
    rows = "1\tbat\tn\t0,4\t\t{}\t\t\tcave wings\n2\tbat\tn\t5,9\t\t{}\t\t\tcave batz\n"
    with pytest.warns(PolysemyWarning, match="line 1"):
        assert tagged(toy, write("s.tsv", rows.format("9", ""))) == rows.format("", "2")


def test_gold_labels_are_never_taken_for_the_prediction(toy, write):
    header = "context_id\ttarget\ttarget_pos\ttarget_position\ta\tgold\tc\td\tcontext\n"
    with pytest.raises(PolysemyError, match="predict_sense_ids"):
        tagged(toy, write("s.tsv", header))
