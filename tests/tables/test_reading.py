"""Files as people really save them give the same data as a clean one."""

import io

import numpy as np
import openpyxl
import pytest
from sklearn import datasets

from nedelko_core.tables import BUNDLED, CodedTable, bundled, read_table
from nedelko_core.tables.limits import MAX_BYTES

ROWS = [(0.5, -12.25, "a"), (1.5, 3.0, "a"), (1234.5, 0.125, "a"), (3.5, 7.0, "b"), (4.5, 1e-05, "b"), (2.0, 8.0, "b")]
CLEAN = "x1,x2,label\n" + "".join(f"{a},{b},{c}\n" for a, b, c in ROWS)
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
RUSSIAN = SEMICOLONS.replace("x1;x2;label", "рост;вес;класс").replace(";a", ";нет").replace(";b", ";да")


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


SAME = {
    "clean": CLEAN.encode(),
    "pasted": CLEAN.replace(",", "\t"),
    "semicolons": SEMICOLONS.encode(),
    "tabs with decimal commas": SEMICOLONS.replace(";", "\t").encode(),
    "quoted decimal commas": ('"' + SEMICOLONS.strip().replace(";", '","').replace("\n", '"\n"') + '"').encode(),
    "spaces": CLEAN.replace(",", "   ").encode(),
    "stray spaces": CLEAN.replace(",", " , ").encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows-1251": RUSSIAN.encode("cp1251"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "title": ("Results, 2024\n\n" + CLEAN).encode(),
    "padded title": ("Results;;\n;;\n" + SEMICOLONS).encode(),
    "excel's hint": ("sep=;\n" + SEMICOLONS).encode(),
    "no header": CLEAN.split("\n", 1)[1].encode(),
    "header of numbers": CLEAN.replace("x1,x2,label", "0,1,2").encode(),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n").encode(),
    "trailing delimiters": CLEAN.replace("\n", ",,\n").encode(),
    "a class called NA": CLEAN.replace(",a\n", ",NA\n").encode(),
    "thousands": SEMICOLONS.replace("1234,5", "1\u00a0234,5").replace("-12", "−12").encode(),
    "pandas' index": "".join(f"{i - 1 if i else ''},{line}\n" for i, line in enumerate(CLEAN.split())).encode(),
    "a remark": ("# from the lab, in May\n" + CLEAN).encode(),
    "a remark and no header": ("# from the lab, in May\n" + CLEAN.split("\n", 1)[1]).encode(),
    "a source below": (CLEAN + "Source: our own lab, May, 2nd week\n").encode(),
    "spaces with decimal commas": SEMICOLONS.replace(";", " ").encode(),
    "spaces before quotes": CLEAN.replace(",a", ', "a, first"').replace(",b", ', "b, second"').encode(),
    "the header again": CLEAN.replace("3.5", "x1,x2,label\n3.5").encode(),
    "footer": (CLEAN + "Total,1246.5,\n").encode(),
    "xlsx": workbook([("A title",), (), ("x1", "x2", "label"), *ROWS]),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_the_same_data(content):
    data = CodedTable.of(read_table(content))
    assert data.X.tolist() == [[a, b] for a, b, _ in ROWS]
    assert data.y.tolist() == [-1] * 3 + [1] * 3


def test_a_file_of_many_megabytes_is_read_whole():
    data = CodedTable.of(read_table("Title\nx,y\n" + "0.123456789012345,a\n9.5,b\n" * 99_000 + "7.25,b"))
    assert (len(data.y), data.X[-1, 0], data.lines[-1]) == (198_001, 7.25, 198_003)


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8", "utf-16"])
def test_cyrillic_names(encoding):
    data = CodedTable.of(read_table(RUSSIAN.encode(encoding)))
    assert (data.features, data.negative, data.positive) == (("рост", "вес"), "нет", "да")


@pytest.mark.parametrize("names", [("0", "1"), ("-1", "1"), ("99", "100"), ("a", "b"), ("False", "True"), ("EU", "NA")])
def test_label_spellings(names):
    data = CodedTable.of(read_table(CLEAN.replace(",a\n", f",{names[0]}\n").replace(",b\n", f",{names[1]}\n")))
    assert (data.negative, data.positive) == names
    assert data.y.tolist() == [-1] * 3 + [1] * 3


def test_what_is_left_out_is_named():
    text = "name;x1;x2;y\np;0,5;7;a\nq;1,5;7;a\nr;;7;b\ns;3,5;7;b\nt;4,5;7;b\nu;9;7;\nv;oops;7;b\nw;1;7;a;extra\n"
    data = CodedTable.of(read_table(text))
    assert data.X[:, 0].tolist() == [0.5, 1.5, 3.5, 4.5]
    assert data.notices == (
        "1 row left out (more cells than columns): line 9.",
        "1 column left out: name (an identifier).",
        "1 row left out (no y): line 7.",
        "2 rows left out (no usable value in x1): lines 4, 8.",
        "1 constant column, with no effect on the fit: x2.",
    )


def test_more_than_two_classes():
    iris = bundled("iris")
    with pytest.raises(ValueError, match="3 classes \\(setosa, versicolor, virginica\\)"):
        CodedTable.of(iris)
    assert (CodedTable.of(iris, positive="setosa").negative, CodedTable.of(iris, positive="setosa").y.sum()) == (
        "not setosa",
        -50,
    )
    assert len(CodedTable.of(iris, positive="setosa", negative="virginica").y) == 100


def test_an_ambiguous_number_needs_a_choice():
    text = "x;y\n1,250;a\n2,500;b\n"
    with pytest.raises(ValueError, match=r"line 2, column x: 1,250 could be 1250 or 1\.25"):
        CodedTable.of(read_table(text))
    assert np.ravel(CodedTable.of(read_table(text, decimal=",")).X).tolist() == [1.25, 2.5]
    assert np.ravel(CodedTable.of(read_table(text, decimal=".")).X).tolist() == [1250, 2500]
    with pytest.raises(ValueError, match=r"1\.250 could be"):
        CodedTable.of(read_table("x;y\n987;a\n1.250;b\n"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"x,y\n", "no rows of data"),
        (b"1\n2\n3\n", "one column"),
        (b"x,y\n1,a\n2,a\n", "only one class"),
        (b"a,NA\na,\nb,?", "NA is empty"),
        (b"x,y\n0,5,a\n1,5,b\n", "decimal commas"),
        (b'x,y\n1,"a\n2,b\n3,b\n', "line 2 opens a quotation mark"),
        (b'x,y\n1,"a\n2,b\n3,"b"\n4,a\n', "line 2 opens a quotation mark"),
        (b"x,y\n1e-320,a\n9e-320,b\n", "rescale"),
        (b"1," * 100_000, "longer than the limit"),
        (b"PK\x03\x04 not a workbook", "xlsx"),
        (bytes(range(256)), "not"),
        (b"1" * (MAX_BYTES + 1), "50 MB"),
        (b"1,a\n2,b\n" * 101_000, "200,000 rows"),
        (b"1," * 201 + b"a\n" + b"2," * 201 + b"b\n", "limit is 200"),
    ],
    ids=range(15),
)
def test_refusals_name_their_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        CodedTable.of(read_table(content))


@pytest.mark.parametrize("name", BUNDLED)
def test_the_bundled_sets_are_scikit_learns(name):
    truth = getattr(datasets, f"load_{name}")()
    *features, label = bundled(name).columns.values()
    assert [column.name for column in features] == list(truth.feature_names)
    assert np.array_equal([column.values for column in features], truth.data.T)
    assert label.cells.shown() == [str(truth.target_names[code]) for code in truth.target]


SMALL = "x,c,y / 1,u,a / 2,v,a / 3,u,b / 4,v,b"


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (SMALL, "--positive z", "no class z; it has a, b"),
        (SMALL, "--positive a --negative a", "must differ"),
        (SMALL, "--leave-out x c", "no column is left"),
        (SMALL, "--base x=1", "x is no category"),
        (SMALL, "--base c=w", "no level w; it has u, v"),
        (SMALL, "--label y --numbers y", "y is the label"),
        (SMALL, "--numbers c", "c holds no numbers"),
        (SMALL, "--header 9", "line 9 cannot be the header"),
        ("x,z,y / 1,1,a / 2,5,a / 3,2,a / 4,,b", "--label y", "no complete row of the class b"),
        ("@relation r / @attribute x real", "", "no @data"),
        ("@relation r / @attribute x real / @attribute y {a,b} / @data / {0 1, 1 a}", "", "sparse ARFF"),
    ],
)
def test_a_choice_that_cannot_be_met_is_refused_with_its_cause(fitted, content, options, cause):
    with pytest.raises(ValueError, match=cause):
        fitted(content, *options.split())
