import pytest

from gs_warehouse.build import Build
from gs_warehouse.errors import UserError
from gs_warehouse.steps import extras
from gs_warehouse.workspace import Workspace


def with_file(root, name, text):
    (root / "data" / "reddit").mkdir(parents=True)
    (root / "extras").mkdir()
    (root / "extras" / name).write_text(text)
    return Build(Workspace(root), {})


def test_outcomes_become_numbers_and_blanks_stay_unknown(tmp_path):
    text = "\ufeffUser;Cancelled;Spend\r\n007;Yes;1.5\r\n7;FALSE;\r\n;;\r\n"
    table = extras.read(with_file(tmp_path, "outcomes.csv", text), "outcomes")
    assert [tuple(row.values()) for row in table.to_pylist()] == [
        ("reddit", "007", "cancelled", 1),
        ("reddit", "7", "cancelled", 0),
        ("reddit", "007", "spend", 1.5),
    ]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("outcome.csv", "user,a\nx,1\n", "Did you mean `outcomes`"),
        ("outcomes.csv", "user,plan\nx,gold\n", "belong in segments.csv"),
        ("outcomes.csv", "user,a\nAnn,1\nann,0\n", "more than one row for 'ann'"),
        ("segments.csv", "who,plan\nx,gold\n", "no column `user`"),
        ("segments.csv", "user,all\nx,gold\n", "Rename"),
        (
            "labels.csv",
            "platform,community,label\nredit,a,b\n",
            "Did you mean `reddit`",
        ),
        ("dimensions.csv", "dimension,a,b\nage,teens,\n", "no `b`"),
    ],
)
def test_a_mistake_in_a_side_file_is_named(tmp_path, name, text, message):
    with pytest.raises(UserError, match=message):
        extras.check(with_file(tmp_path, name, text))
