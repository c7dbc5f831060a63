import pytest

from gs_warehouse.config.build import Build
from gs_warehouse.errors import UserError
from gs_warehouse.steps import extras
from gs_warehouse.workspace import Workspace


def with_file(root, name, text, **settings):
    (root / "data" / "reddit").mkdir(parents=True)
    (root / "extras").mkdir()
    (root / "extras" / name).write_bytes(text.encode(settings.get("encoding", "utf-8")))
    return Build(Workspace(root), settings)


def test_outcomes_become_numbers_and_blanks_stay_unknown(tmp_path):
    text = "\ufeffUser;Cancelled;Spend\r\n007;Yes;1.5\r\n7;FALSE;\r\n;;\r\n"
    table = extras.read(with_file(tmp_path, "outcomes.csv", text), "outcomes")
    assert [tuple(row.values()) for row in table.to_pylist()] == [
        ("reddit", "007", "cancelled", 1),
        ("reddit", "7", "cancelled", 0),
        ("reddit", "007", "spend", 1.5),
    ]


def values(root, name, text, **settings):
    table = extras.read(with_file(root, f"{name}.csv", text, **settings), name)
    return [tuple(row.values())[1:] for row in table.to_pylist()]


def test_side_files_follow_the_rules_of_logs(tmp_path):
    text = "sep=;\nSpend; by user\nuser;spend\nu/Zoë;1.200\n101.0;2,5\nbob;NA\n"
    assert values(tmp_path, "outcomes", text, decimal_mark=",", encoding="cp1252") == [
        ("Zoë", "spend", 1200),
        ("101", "spend", 2.5),
    ]


def test_accents_are_composed_and_na_is_a_category(tmp_path):
    text = "user,land\nZoe\u0308,NA\n"
    assert values(tmp_path, "segments", text) == [("Zoë", "land", "NA")]


def test_events_have_times_as_logs_do(tmp_path):
    text = "study,user,time\nban,ann,02/01/1970\nmove,ann,1970-01-01T02:00+01:00\n"
    assert values(tmp_path, "events", text, date_format="%d/%m/%Y") == [
        ("ban", "ann", 86400),
        ("move", "ann", 3600),
    ]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("outcome.csv", "user,a\nx,1\n", "Did you mean `outcomes`"),
        ("outcomes.csv", "user,plan\nx,gold\n", "belong in segments.csv"),
        ("outcomes.csv", "user,a\nAnn,1\nann,0\n", "more than one row for 'ann'"),
        ("outcomes.tsv", "user\ta\nx\t1\n", "Save it as outcomes.csv"),
        ("outcomes.CSV", "user,a\nx,1\n", "Save it as outcomes.csv"),
        ("outcomes.csv", "user;a\nx;1.200\n", "decimal_mark"),
        ("outcomes.csv", "user,a\nx,1\ny,1,2\n", "bad row at line 3"),
        ("outcomes.csv", "", "header row"),
        ("events.csv", "study,user,time\ns,a,2020-01\ns,A,2020-02\n", "in the study"),
        ("events.csv", "study,user,time\ns,a,01/02/2020\n", "date_format"),
        ("events.csv", "study,user,time\ns,a,soon\n", "'soon'"),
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
