"""Tables as pandas writes them in JSON, and as Hugging Face's datasets saves them."""

import json

import pytest

from bartgraphsumm.corpus.corpora import Corpus, has_columns, read_summaries
from bartgraphsumm.corpus.layouts import find_splits
from bartgraphsumm.corpus.tables import Columns
from bartgraphsumm.evaluation.inputs import read_column
from bartgraphsumm.runtime.errors import InputError

TEXTS = ["The storm tore the roof off.", "The board will mend it soon."]
ROWS = [{"text": TEXTS[0], "summary": "Storm."}, {"text": TEXTS[1], "summary": "Repair."}]


def frame(orient, labels, rows=ROWS):
    keys = [str(tuple(label) if isinstance(label, list) else label) for label in labels]
    levels = [dict(enumerate(label if isinstance(label, list) else [label])) for label in labels]
    return {
        "columns": {name: {key: row[name] for key, row in zip(keys, rows, strict=True)} for name in rows[0]},
        "index": dict(zip(keys, rows, strict=True)),
        "split": {"columns": list(rows[0]), "index": labels, "data": [list(row.values()) for row in rows]},
        "table": {
            "schema": {"fields": [], "primaryKey": list(map(str, levels[0]))},
            "data": [level | row for level, row in zip(levels, rows, strict=True)],
        },
    }[orient]


def clusters(path, columns=None):
    return [(each.id, *each.texts) for each in Corpus([path], columns or Columns())]


def saved(folder, table):
    (folder / "a.json").write_text(json.dumps(table))
    return folder / "a.json"


@pytest.mark.parametrize("orient", ["columns", "index", "split", "table"])
@pytest.mark.parametrize(
    ("labels", "ids"),
    [
        ([0, 1], ["1", "2"]),
        (["a", "story"], ["a", "story"]),
        (["text", "id"], ["text", "id"]),
        (["text", "b"], ["text", "b"]),
        ([205, 7], ["205", "7"]),
        ([1740787200000, 1740907800000], ["2025-03-01", "2025-03-02T09:30:00"]),
        (["2025-03-01T00:00:00.000", "2025-03-02T09:30:00.000"], ["2025-03-01", "2025-03-02T09:30:00"]),
        ([["north", 1], ["north", 2]], ["north/1", "north/2"]),
    ],
    ids=["default", "strings", "names of columns", "name of a column", "integers", "dates", "ISO dates", "two levels"],
)
def test_a_frame_s_index_gives_the_ids_unless_it_only_counts(tmp_path, orient, labels, ids):
    path = saved(tmp_path, frame(orient, labels))
    assert clusters(path) == list(zip(ids, TEXTS, strict=True))
    assert read_summaries(path) == ["Storm.", "Repair."]


@pytest.mark.parametrize("name", ["article", None])
def test_a_series_is_a_table_of_one_column(tmp_path, name):
    path = saved(tmp_path, {"name": name, "index": ["a", "b"], "data": TEXTS})
    assert clusters(path) == list(zip("ab", TEXTS, strict=True))


@pytest.mark.parametrize("orient", ["columns", "index"])
def test_a_frame_s_own_columns_are_found_and_its_own_ids_kept(tmp_path, orient):
    rows = [{"ID": "x", "report": TEXTS[0]}, {"ID": "y", "report": TEXTS[1]}]
    path = saved(tmp_path, frame(orient, ["a", "b"], rows))
    assert clusters(path, Columns(["report"])) == [("x", TEXTS[0]), ("y", TEXTS[1])]


def test_an_index_with_repeats_gives_no_ids(tmp_path):
    assert [id for id, _ in clusters(saved(tmp_path, frame("split", [5, 5])))] == ["1", "2"]


def write_arrow(path, rows, writer="new_stream"):
    arrow = pytest.importorskip("pyarrow")
    table = arrow.Table.from_pylist(rows)
    with getattr(arrow.ipc, writer)(str(path), table.schema) as file:
        file.write_table(table)


def dataset(folder, rows=ROWS):
    """A shard for each row, and a cache that `map` left."""
    folder.mkdir(parents=True)
    names = [f"data-{number:05}-of-{len(rows):05}.arrow" for number in range(len(rows))]
    for name, row in [*zip(names, rows, strict=True), ("cache-1a.arrow", {"indices": 0})]:
        write_arrow(folder / name, [row])
    (folder / "state.json").write_text(json.dumps({"_data_files": [{"filename": name} for name in names]}))
    (folder / "dataset_info.json").write_text("{}")
    return folder


def test_a_saved_dataset_is_read_through_its_shards(tmp_path):
    folder = dataset(tmp_path / "news")
    assert clusters(folder) == [("1", TEXTS[0]), ("2", TEXTS[1])]
    assert read_column(folder).texts == [("Storm.",), ("Repair.",)]
    assert has_columns(folder)


def test_a_saved_dictionary_of_datasets_has_its_splits(tmp_path, caplog):
    dataset(tmp_path / "train")
    dataset(tmp_path / "validation", ROWS[:1])
    (tmp_path / "dataset_dict.json").write_text('{"splits": ["train", "validation"]}')
    counts = {name: (split.count(), split.rough_count()) for name, split in find_splits(tmp_path).items()}
    assert counts == {"train": (2, 2), "valid": (1, 1)}
    assert clusters(tmp_path) == [("1", TEXTS[0]), ("2", TEXTS[1]), ("3", TEXTS[0])]
    assert "all of its splits" in caplog.text


@pytest.mark.parametrize("writer", ["new_stream", "new_file"])
def test_an_arrow_file_is_a_table(tmp_path, writer):
    write_arrow(tmp_path / "a.arrow", ROWS, writer)
    assert clusters(tmp_path / "a.arrow") == [("1", TEXTS[0]), ("2", TEXTS[1])]


def test_a_dialogue_is_the_document_where_no_column_has_a_more_usual_name(tmp_path):
    assert clusters(saved(tmp_path, [{"dialogue": TEXTS[0], "summary": "Storm."}])) == [("1", TEXTS[0])]
    assert clusters(saved(tmp_path, [{"transcript": TEXTS[0], "text": TEXTS[1]}])) == [("1", TEXTS[1])]


def test_an_arrow_file_may_hold_its_texts_as_bytes(tmp_path):
    write_arrow(tmp_path / "a.arrow", [{"text": "The café shut.".encode()}])
    assert clusters(tmp_path / "a.arrow") == [("1", "The café shut.")]


@pytest.mark.parametrize("raw", ["The café shut.".encode("cp1252"), "The shop shut.".encode("utf-16-le")])
@pytest.mark.parametrize("column", ["text", "summary"])
def test_bytes_that_are_no_text_are_refused_by_their_row(tmp_path, raw, column):
    good = {"text": [b"The roof fell."], "summary": b"Roof."}
    write_arrow(tmp_path / "a.arrow", [good, good | {column: [raw] if column == "text" else raw}])
    with pytest.raises(InputError, match=rf"a\.arrow: row 2: the column '{column}' holds bytes that are not UTF-8"):
        clusters(tmp_path / "a.arrow")


def test_a_string_in_parquet_that_is_not_utf_8_is_refused_by_its_row(tmp_path):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    texts = arrow.array([b"The roof fell.", b"The caf\xe9 shut."]).view(arrow.string())
    parquet.write_table(arrow.table({"text": texts}), tmp_path / "a.parquet")
    with pytest.raises(InputError, match=r"a\.parquet: row 2: the column 'text' holds bytes"):
        clusters(tmp_path / "a.parquet")


def test_a_picture_or_a_far_time_beside_a_text_spoils_nothing(tmp_path):
    arrow = pytest.importorskip("pyarrow")
    picture = b"\x89PNG\r\n\x1a\n\0"
    item = arrow.struct({"text": arrow.binary(), "picture": arrow.binary(), "time": arrow.timestamp("s")})
    documents = arrow.array([[(TEXTS[0].encode(), picture, 2**40)]], arrow.list_(item))
    table = arrow.table({"id": [b"\xff\x01"], "documents": documents, "picture": [picture]})
    with arrow.ipc.new_stream(str(tmp_path / "a.arrow"), table.schema) as file:
        file.write_table(table)
    assert clusters(tmp_path / "a.arrow") == [("ff01", TEXTS[0])]


def test_a_damaged_dataset_is_refused_by_the_file_at_fault(tmp_path):
    folder = dataset(tmp_path / "news")
    shard = folder / "data-00001-of-00002.arrow"
    shard.write_bytes(shard.read_bytes()[:-30])
    with pytest.raises(InputError, match=f"{shard.name} is damaged"):
        clusters(folder)
    shard.unlink()
    with pytest.raises(InputError, match=f"{shard.name} is missing"):
        clusters(folder)
    (folder / "state.json").write_text("[]")
    with pytest.raises(InputError, match=r"state\.json is damaged"):
        clusters(folder)


def test_a_series_in_the_default_orient_is_refused_with_the_remedy(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(dict.fromkeys(range(500), TEXTS[0])))
    with pytest.raises(InputError, match=r'pandas Series, save it with orient="split".{,300}$'):
        clusters(tmp_path / "a.json")
