import pytest

from gmkit.errors import FileError
from gmkit.printing.layout import Item, Layout, Odds, layout_text, parse_layout, read_layout
from gmkit.reference import Entry

FORMAT_1 = """\
format = 1
system = "sr4"
title = "Café nights"
rules = ["sr4a"]
packs = ["mine.toml"]
paper = "a4"
panels = 3
panel_size = "190x270mm"
landscape = true
margin = 12
theme = "low-ink"
style = "h3 { color: black }"

[[entry]]
id = "difficulty"
panel = 1
column = 2
span = 1
top = 40.5
hide_rows = ["Easy"]

[[odds]]
calculator = "sr4.test"
down = "pool"
rows = "2..4"
across = "threshold"
columns = [1, 2]
inputs = {edge = 2}

[[table]]
title = "Bribes"
columns = ["Who", "Cost"]
rows = [["Cop", 200]]
"""
READ = Layout(
    "sr4",
    "Café nights",
    ("sr4a",),
    ("mine.toml",),
    paper="a4",
    panels=3,
    panel_size="190x270mm",
    landscape=True,
    margin=12,
    theme="low-ink",
    style="h3 { color: black }",
    entries=(Item("difficulty", 1, 2, 1, 40.5, hide_rows=("Easy",)),),
    odds=(Odds("sr4.test", "pool", ("2", "3", "4"), "threshold", ("1", "2"), inputs=(("edge", "2"),)),),
    tables=(Entry("bribes", "Bribes", columns=("Who", "Cost"), rows=(("Cop", "200"),)),),
)


def test_format_1_reads_and_is_written_back_whole():
    assert parse_layout(FORMAT_1, "a.toml") == READ
    assert parse_layout(layout_text(READ), "a.toml") == READ
    assert parse_layout(layout_text(Layout(rules=())), "a.toml").rules == ()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_reads_the_same_and_its_files_lie_beside_it(tmp_path, encoding):
    (tmp_path / "a.toml").write_bytes(FORMAT_1.replace("\n", "\r\n").encode(encoding))
    layout = read_layout(tmp_path / "a.toml")
    assert (layout.title, layout.entries, layout.packs) == (READ.title, READ.entries, (str(tmp_path / "mine.toml"),))


def test_values_read_as_people_type_them():
    text = """
        System = " SR4 "
        Paper = "US Letter"
        panel-size = "8 × 10,5 in"
        panels = "3"
        landscape = "Yes"
        margin = "0.5in"
        theme = "Black and white"
        rules = "sr4a, other"
        entries = ["difficulty", {id = "scatter", panel = 2}]
    """
    layout = parse_layout(text, "a.toml")
    assert (layout.system, layout.panels, layout.landscape, layout.margin) == ("sr4", 3, True, 12.7)
    assert (layout.theme, layout.rules) == ("low-ink", ("sr4a", "other"))
    assert layout.entries == (Item("difficulty"), Item("scatter", 2))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format = 2", "newer gmkit"),
        ("papre = 'a4'", "unknown key 'papre'"),
        ("paper = 'b9'", "'b9' is no size"),
        ("panel_size = '8x10'", "is no size"),
        ("panels = 0", "from 1 to 12"),
        ("margin = -3", "is no length"),
        ("margin = nan", "is no length"),
        ("landscape = 'perhaps'", "neither true nor false"),
        ("theme = ['a']", "one value"),
        ("[[entry]]\npanel = 1", "has no id"),
        ("[[entry]]\nid = 'a'\ncolumn = 1", "no panel"),
        ("entries = [3]", "keys and values"),
        ("[[odds]]\ncalculator = 'sr4.test'", "has no 'down'"),
        ("[[table]]\nrows = []", "has no title"),
        ("paper = a4", "line 1"),
    ],
)
def test_a_bad_layout_names_its_file_and_the_cause(text, cause):
    with pytest.raises(FileError, match=f"Cannot read the layout a.toml: .*{cause}"):
        parse_layout(text, "a.toml")
