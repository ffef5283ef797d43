from bartgraphsumm.corpus.layouts import find_splits
from bartgraphsumm.corpus.splits import Split
from bartgraphsumm.corpus.tables import Columns
from bartgraphsumm.experiments.handover import copy_split


def test_a_graph_file_stays_out_of_the_records_so_that_a_row_can_build_its_own(tmp_path):
    graph = "<sub> Ann <obj> a boat <pred> bought\n"
    (tmp_path / "test.source").write_text("Ann bought a boat.\n")
    (tmp_path / "test.graph").write_text(graph)
    records = tmp_path / "stage" / "test.jsonl"
    copy_split(find_splits(tmp_path, Columns())["test"], None, records)
    assert not Split((records,)).has_graphs()
    assert records.with_suffix(".graph").read_text() == graph
