from speed import page
from speed.tables import as_table, gnn_cells, plain_cells, rounded
from speed.timing import LIMIT, Timing, in_turns

from graphdx.core.files import read_tsv


def test_the_page_shows_every_recorded_case_as_it_was_recorded():
    text, record = page.PAGE.read_text(encoding="utf-8"), read_tsv(page.RECORD)
    assert page.drawn(text, record) == text
    assert page.drawn(text, record.assign(seconds=2 * record["seconds"])) != text
    assert all(case in text for case in record["case"])


def test_a_case_stands_beside_its_fastest_peer():
    times = {
        "float32": (2, {"dense loop": 9, "vmap": 5, "PyG": 30, LIMIT: 1}),
        "bfloat16": (1, {"dense loop": 3, "vmap": 4, LIMIT: 0.25}),
    }
    table = as_table(
        Timing(f"GCN, {precision}", "cpu", ours, peer, theirs)
        for precision, (ours, peers) in times.items()
        for peer, theirs in peers.items()
    )
    assert gnn_cells(table).to_numpy().tolist() == [
        ["GCN, float32", "2.0", "vmap", "2.5", "15", "50%"],
        ["GCN, bfloat16", "1.0", "dense loop", "3.0", "(30)", "25%"],
    ]
    alone = as_table([Timing("A command", "cpu", 0.0996)])
    assert plain_cells(alone).to_numpy().tolist() == [["A command", "0.10"]]
    assert rounded(1234.5) == "1,234"


def test_recording_a_section_keeps_the_others(tmp_path, monkeypatch):
    monkeypatch.setattr(page, "RECORD", tmp_path / "speed.tsv")
    monkeypatch.setattr(page, "PAGE", tmp_path / "page.md")
    page.PAGE.write_text("Before\n<!-- drawn from speed.tsv: a b -->\nstale\n<!-- end -->\nAfter\n")
    for section, seconds in [("a", 11.0), ("b", 22.0), ("a", 33.0)]:
        page.record(as_table([Timing(section, "cpu", seconds)]).assign(section=section))
    text = page.PAGE.read_text()
    assert "| b | 22 |\n| a | 33 |" in text and "stale" not in text and text.endswith("After\n")


def test_contenders_take_turns_and_a_slow_one_is_not_repeated():
    spent = []
    works = {"quick": lambda: spent.append(1), "slow": lambda: spent.append(10)}
    results = in_turns(works, repeats=3, enough=5, clock=lambda: sum(spent))
    assert spent == [1, 10, 1, 1] and results == {"quick": (1, None), "slow": (10, None)}
