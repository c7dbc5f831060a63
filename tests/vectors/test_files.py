import gzip

import numpy as np
import pyarrow as pa
import pytest
from gensim.models import KeyedVectors
from pyarrow import parquet

from gs_warehouse.errors import UserError
from gs_warehouse.vectors.files import (
    FORMATS,
    read_vectors,
    vector_files,
    write_vectors,
)

NAMES = [
    "community", "two words", "Apollo 13", "tab\there", "line\r\nbreak", '"quoted"',
    'say "hi"', "100%", "a%20b", "%2520", "café", "日本語", " ", "007", "\ufeffmark",
    "no\u00a0break", "page\x0cbreak", "a\u2028b", "</s>",
]  # fmt: skip
RIGHT_ANGLE = np.array([[0.6, 0.8], [0, -1]], np.float32)
TSV = b"3\t4\n0\t-2\n"


def unit_vectors(count):
    vectors = np.random.default_rng(0).normal(size=(count, 7)).astype(np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def saved(folder, files):
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder / next(iter(files))


@pytest.mark.parametrize("suffix", ["", ".gz"])
@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("names", [NAMES, NAMES[::-1], NAMES[2:3]])
def test_round_trip_is_exact(tmp_path, names, format, suffix):
    path, vectors = tmp_path / f"out{suffix}", unit_vectors(len(names))
    written = write_vectors(path, names, vectors, format)
    read_names, read = read_vectors(path)
    assert read_names == names
    assert read.dtype == np.float32
    assert read.tobytes() == vectors.tobytes()
    assert vector_files(path) == written
    assert set(tmp_path.iterdir()) == set(written)


@pytest.mark.parametrize("binary", [False, True])
def test_gensim_reads_ours_and_we_read_gensims(tmp_path, binary):
    path, vectors = tmp_path / "vectors.w2v", unit_vectors(len(NAMES))
    write_vectors(path, NAMES, vectors, "word2vec-binary" if binary else "word2vec")
    model = KeyedVectors.load_word2vec_format(path, binary=binary)
    assert np.array_equal(model.vectors, vectors)
    assert {"café", "100%", "two%20words"} <= set(model.index_to_key)

    model.vectors *= 3
    model.save_word2vec_format(str(path), binary=binary)
    names, read = read_vectors(path)
    assert names == NAMES
    np.testing.assert_allclose(read, vectors, atol=1e-6)


@pytest.mark.parametrize(
    "files",
    [
        {"v.txt": b"\xef\xbb\xbf2 2\r\na 3 4 \r\nb 0 -2E0 \r\n\r\n"},
        {"glove.txt": b"a 3 4\nb 0 -2"},
        {"v.csv": b"a,3,4\nb,0,-2\n"},
        {"v.csv": b",0,1\na,3,4\nb,0,-2\n"},
        {"v.csv": b'\xef\xbb\xbf"Name";"V1";"V2"\r\n"a";0,3;0,4\r\n"b";0;-2\r\n'},
        {"v.csv": b'community,vector\na,"[3.0, 4.0]"\nb,"[0.0, -2.0]"\n'},
        {"v.csv": b",users,d1,d2,community,\n0,9,3,4,a,\n1,8,0,-2,b,\n"},
        {"v.tsv": b"a\t3\t4\nb\t0\t-2\n"},
        {"v.bin": b"2 2\na %b\nb %b\n" % (*map(bytes, RIGHT_ANGLE),)},
        {"v.tsv": TSV, "metadata.tsv": b"a\nb"},
        {"v.tsv": b"3\t4\t\r\n0\t-2", "v_metadata.tsv": b"\xef\xbb\xbfName\r\na\r\nb"},
        {"vecs.tsv": TSV, "meta.tsv": b'a\t"open\nb\t5" wide\n'},
        {"tensors.tsv": TSV, "metadata.tsv": b"size\tSubreddit\n9\ta\n8\tb\n"},
        {
            "embedding-vectors.tsv": TSV,
            "embedding-metadata.tsv": b"community\tdescription\tover18\n"
            b'a\t"two\nlines, ""quoted"""\tFalse\nb\t\tTrue\n',
        },
    ],
)
def test_files_as_others_save_them(tmp_path, files):
    names, vectors = read_vectors(saved(tmp_path, files))
    assert names == ["a", "b"]
    np.testing.assert_allclose(vectors, RIGHT_ANGLE, atol=1e-7)


@pytest.mark.parametrize("end", [b"", b"\n"])
def test_a_space_in_a_binary_name_is_never_read_misaligned(tmp_path, end):
    random = np.random.default_rng(0)
    for trial in range(300):
        names = [b"a", b"b", b"c"]
        names[trial % 3] = b"new " + b"yorkshire"[: trial // 3 % 10]
        vectors = random.normal(size=(3, 7)).astype("<f4")
        rows = (b"%b %b%b" % (*row, end) for row in zip(names, vectors, strict=True))
        with pytest.raises(UserError, match="space"):
            read_vectors(saved(tmp_path, {"v": b"3 7\n" + b"".join(rows)}))


def test_raw_spaces_in_word2vec_names(tmp_path):
    path = saved(tmp_path, {"v": b"2 2\nnew york 3 4\nb 0 -2\n"})
    assert read_vectors(path)[0] == ["new york", "b"]


def test_parquet_with_numbers_for_names(tmp_path):
    table = pa.table({"Community": [7, 8], "vector": [[3.0, 4.0], [0.0, -2.0]]})
    parquet.write_table(table, tmp_path / "v.parquet")
    names, vectors = read_vectors(tmp_path / "v.parquet")
    assert names == ["7", "8"]
    assert np.array_equal(vectors, RIGHT_ANGLE)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"v": b"2 2\na 1 2\na 3 4\n"}, "'a' has 2 vectors"),
        ({"v": b"2 2\na 1 2\nb 0 0\n"}, "'b' is zero"),
        ({"v": b"2 2\na 1 nan\nb 1 0\n"}, "'a' is not finite"),
        ({"v": b"2 2\na 1 2\nb 3\n"}, "vector 2 has 1 numbers"),
        ({"v": b"2 2\na 1 2 3\nb 3 4\n"}, "vector 1 has 3 numbers"),
        ({"v": b"2 2\na 1,5 2\nb 3 4\n"}, "not a number"),
        ({"v": b"3 2\na 1 2\nb 3 4\n"}, "promises 3 vectors"),
        ({"v": b"1 2\ncaf\xe9 1 2\n"}, "UTF-8"),
        ({"v": b""}, "not word2vec"),
        ({"v": b"a 1 2\nb 3 4\nc 5\n"}, "vector 3 has 1 numbers"),
        ({"v": b"0.5,1,2\n0.1,3,4\n"}, "numbers alone"),
        ({"v": b"community,users,age\na,9,1\n"}, "community, users, age"),
        ({"v": b"0,1\n0.5,1\n"}, "no column has the names"),
        ({"v": gzip.compress(b"1 2\na 1 2\n")[:-4]}, "cut short"),
        ({"v.tsv": TSV}, "v-metadata.tsv"),
        ({"v.tsv": TSV, "metadata.tsv": b"a\nb\nc\n"}, "has 3 names"),
        ({"v.tsv": TSV, "metadata.tsv": b"community\na\n"}, "has 1 names"),
        ({"v.tsv": TSV, "metadata.tsv": b"name\tx\n\t1\nb\t2\n"}, "1 has no name"),
        ({"v.tsv": TSV + b"1\n", "metadata.tsv": b"a\nb\nc\n"}, "3 has 1 numbers"),
    ],
)
def test_bad_files_name_their_cause(tmp_path, files, cause):
    with pytest.raises(UserError, match=f"Cannot read .*{cause}"):
        read_vectors(saved(tmp_path, files))


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"name": ["a"], "vector": [[1, 2]]}, "its columns are name, vector"),
        ({"community": ["a", "b"], "vector": [[1, 2], None]}, "numbers, not"),
        ({"community": ["a"], "vector": [[1, None]]}, "not finite"),
        ({"community": ["a", None], "vector": [[1, 2], [3, 4]]}, "no name"),
    ],
)
def test_bad_parquet(tmp_path, columns, cause):
    parquet.write_table(pa.table(columns), tmp_path / "v")
    with pytest.raises(UserError, match=cause):
        read_vectors(tmp_path / "v")


@pytest.mark.parametrize("format", FORMATS)
def test_every_cut_is_refused(tmp_path, format):
    path = tmp_path / "v"
    write_vectors(path, ["a", "b", "c"], unit_vectors(3), format)
    whole = path.read_bytes()
    # A TSV cut within its very last number looks whole.
    end = whole.rindex(b"\t") + 1 if format == "tsv" else len(whole) - 1
    for size in range(end):
        path.write_bytes(whole[:size])
        with pytest.raises(UserError):
            read_vectors(path)


def test_missing_file_and_refused_writes(tmp_path):
    with pytest.raises(UserError, match="No such file"):
        vector_files(tmp_path / "v")
    with pytest.raises(UserError, match="'npy' is no format"):
        write_vectors(tmp_path / "v", ["a", "b"], RIGHT_ANGLE, "npy")
    with pytest.raises(UserError, match="has 2 vectors"):
        write_vectors(tmp_path / "v", ["a", "a"], RIGHT_ANGLE, "tsv")
    assert not list(tmp_path.iterdir())
