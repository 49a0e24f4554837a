"""Item tables, as people and spreadsheets write them."""

import pytest

from content.icons import ICONS
from render.ui.town.icons import drawings
from tests.content.editing import warnings_in
from tests.support.packs import drawn_files, load_files, problems_in

TABLE = "items/table.tsv"
HEADER, ROW = "id\tname\tdescription\tstack_limit\twear\n", "cap\tCap\tRed, old.\t5\thead\n"


def pack(text):
    data = text if isinstance(text, bytes) else text.encode()
    return drawn_files("@", manifest={"items": [TABLE]}) | {TABLE: data}


@pytest.mark.parametrize(
    "text",
    [
        HEADER + ROW,
        "\ufeff" + (HEADER + ROW).replace("\n", "\r\n"),
        "My items\n\n" + HEADER + "\t\t\n# Hats\n" + ROW,
        'ID,Name,Description,Stack Limit,Wear,\ncap, Cap ,"Red, old.",5.0,Head,\n',
        "wear;stackLimit;description;name;id\nhead;5E+00;Red, old.;Cap;cap",
        HEADER + ROW.replace("5", "５"),
    ],
)
def test_a_table_means_the_same_however_it_was_saved(text):
    cap = load_files(pack(text)).items["cap"]

    assert (cap.name, cap.description, cap.stack_limit, cap.wear) == ("Cap", "Red, old.", 5, "head")


def test_what_is_worn_stacks_to_one_and_the_rest_to_99():
    items = load_files(pack(HEADER + "a\tA\tA\t\thead\nb\tB\tB\n")).items

    assert (items["a"].stack_limit, items["b"].stack_limit) == (1, 99)


def test_a_column_of_the_authors_own_is_left_out_with_a_warning():
    text = HEADER.replace("\n", "\tRemarks\n") + ROW.replace("\n", "\tToo dear?\n")

    assert warnings_in(pack(text)) == [f'{TABLE}: row 1: unknown column "Remarks", left out']


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("", "", "a header with the columns id, name, description"),
        ((HEADER + "é" + ROW).encode("cp1252"), "", "not UTF-8 at line 2"),
        (HEADER.replace("wear", "waer") + ROW, "row 1", '(did you mean "wear"?)'),
        (HEADER.replace("wear", "Name") + ROW, "row 1", 'the column "Name" is given twice'),
        (HEADER + "cap\tCap\n", "row 2", 'the cell "description" is missing'),
        (HEADER + ROW.replace("5", "1.000"), "row 2, stack_limit", 'got "1.000"'),
        (HEADER + ROW.replace("5", "0"), "row 2, stack_limit", "from 1 to 999, got 0"),
        (HEADER + ROW.replace("head", "haed"), "row 2, wear", '(did you mean "head"?)'),
        (HEADER + ROW.replace("\n", "\tx\n"), "row 2", '"x" is under no column'),
        (HEADER + ROW.replace("Red", '"Red'), "row 2", "a quotation mark is out of place"),
        (HEADER + ROW + "\n" + ROW, "row 4", 'the item "cap" is already defined'),
    ],
)
def test_a_fault_is_named_by_row_and_column(text, place, cause):
    [problem] = problems_in(pack(text))

    assert (problem.file, problem.place) == (TABLE, place)
    assert cause in problem.cause


def test_an_icon_with_no_drawing_is_a_warning():
    icons = ["aple", "gem", "brass-key", ""]
    text = "id,name,description,icon\n" + "".join(f"i{x},A,A,{x}\n" for x in icons)
    near, far = warnings_in(pack(text))

    assert near.startswith(f'{TABLE}: row 2, icon: there is no icon "aple"')
    assert near.endswith('(did you mean "apple"?)') and "(one of: apple, armour, " in far


def test_the_icons_that_a_table_may_name_are_those_that_are_drawn():
    assert list(ICONS) == sorted(drawings())
