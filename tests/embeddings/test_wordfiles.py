import bz2
import gzip
import zipfile
from compression import zstd
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from frameid.embeddings.vectors import Vectors
from frameid.embeddings.words.files import read_vectors, write_word2vec
from frameid.embeddings.words.text_format import MAX_LINE
from frameid.errors import FrameIdError

GLOVE = "the 0.5 -1 2e-1\nBär 1.5 2.5 3.5\n1984 4 5 6\n"
EXPECTED = {"the": [0.5, -1, 0.2], "Bär": [1.5, 2.5, 3.5], "1984": [4, 5, 6]}
FASTTEXT = (Path(__file__).parent / "stored/fasttext.bin").read_bytes()


def check(vectors, expected=EXPECTED):
    assert vectors.keys == list(expected)
    np.testing.assert_array_equal(vectors.matrix, np.array(list(expected.values()), dtype=np.float32))


def saved(folder, content, name="vectors.txt"):
    (path := folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize("header", ["", "3 3\n"])
@pytest.mark.parametrize(
    "change",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n" + text.replace("\n", " \n\n"),
        lambda text: text.replace(" ", "\t"),
        lambda text: " " + text.replace(" ", "  ").strip(),
    ],
)
def test_text_as_people_save_it(tmp_path, header, change):
    check(read_vectors(saved(tmp_path, change(header + GLOVE))))


def test_words_may_hold_spaces(tmp_path):
    words = ["New York", ". . .", "route 66", "\xa0", "a\x85b", '"', "nan", "x", "y"]
    path = saved(tmp_path, "".join(f"{word} {row} 0.5\n" for row, word in enumerate(words)))
    check(read_vectors(path), {word: [row, 0.5] for row, word in enumerate(words)})


def test_keep_and_repeated_words(tmp_path):
    path = saved(tmp_path, GLOVE + "Bär 0 0 0\n")
    check(read_vectors(path, keep={"Bär", "absent"}), {"Bär": EXPECTED["Bär"]})
    assert read_vectors(path, keep=set()).matrix.shape == (0, 3)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("short 1 2\n" + GLOVE, "line 1: expected a word and 3 numbers"),
        (GLOVE + "\nshort 1 2\n", "line 5: expected a word and 3 numbers"),
        (GLOVE + "two words 1 2\n", "line 4: the last 3 fields"),
        (GLOVE + "long 0.1 0.2 0.3 0.4\n", "line 4: expected a word and 3 numbers"),
        (GLOVE + "odd 1 nan 2\n", "line 4: the last 3 fields"),
        (GLOVE + "odd 1,5 2,5 3,5\n", "line 4: the last 3 fields"),
        ("4 3\n" + GLOVE, "promises 4 vectors and 3 follow"),
        (GLOVE.replace(" ", ","), "separated by spaces or tabs"),
        ("", "holds no vectors"),
        (GLOVE.encode("latin-1"), "not UTF-8"),
        pytest.param("x" * (MAX_LINE + 5), "line 1: over", id="endless line"),
    ],
)
def test_faults_are_named(tmp_path, content, message):
    with pytest.raises(FrameIdError, match=f"vectors.txt.*{message}"):
        read_vectors(saved(tmp_path, content))


def test_compressed_files(tmp_path):
    check(read_vectors(saved(tmp_path, gzip.compress(GLOVE.encode()), "a.vocab.gz")))
    check(read_vectors(saved(tmp_path, bz2.compress(GLOVE.encode()), "a.txt.bz2")))
    check(read_vectors(saved(tmp_path, zstd.compress(GLOVE.encode()), "a.txt.zst")))
    with pytest.raises(FrameIdError, match="cannot be read"):
        read_vectors(saved(tmp_path, GLOVE, "plain.zst"))
    with pytest.raises(FrameIdError, match="cannot be read"):
        read_vectors(saved(tmp_path, gzip.compress(GLOVE.encode())[:-12], "cut.gz"))
    with pytest.raises(FrameIdError, match="cannot be read"):
        read_vectors(tmp_path / "absent.txt")


def test_zip_needs_a_member_only_if_it_has_several(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "glove.zip", "w") as archive:
        archive.writestr("3d.txt", GLOVE)
    check(read_vectors(path))
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("1d.txt", "the 0.5\n")
    check(read_vectors(path, member="3d.txt"))
    with pytest.raises(FrameIdError, match=r"one of: 3d\.txt, 1d\.txt"):
        read_vectors(path)


def test_binary_word2vec(tmp_path):
    rows = [f"{word} ".encode() + np.array(row, "<f4").tobytes() for word, row in EXPECTED.items()]
    content = b"3 3\n" + b"\n".join(rows) + b"\n"
    check(read_vectors(saved(tmp_path, gzip.compress(content), "news.bin.gz")))
    path = saved(tmp_path, b"4 3\n" + b"".join(rows) + "Bär ".encode() + bytes(12), "no-breaks.bin")
    check(read_vectors(path))
    check(read_vectors(path, keep={"Bär", "absent"}), {"Bär": EXPECTED["Bär"]})
    for broken, remedy in (
        (content[:-6], "copy it"),
        (b"\0\1", "copy it"),
        ("3 3\n" + GLOVE * 3, "rename"),
        (b"1 1\na " + np.array(np.nan, "<f4").tobytes(), "not numbers"),
    ):
        with pytest.raises(FrameIdError, match=remedy):
            read_vectors(saved(tmp_path, broken, "broken.bin"))


def test_fasttext_model_gives_vectors_to_unseen_words(tmp_path, monkeypatch):
    """The model was made by gensim 4.4, and the expected vectors are those that it reads."""
    expected = {
        "Bär": [-0.0812455, -0.0154486, -0.021911],
        "Bären": [-0.0667246, -0.01482, -0.0246543],
        "bench": [0.0178272, -0.0572737, -0.0040816],
        "benches": [0.0468339, -0.0783194, 0.0029641],
    }
    monkeypatch.setattr("frameid.embeddings.words.binary_formats._BLOCK", 24)
    with zipfile.ZipFile(zipped := tmp_path / "cc.zip", "w") as archive:
        archive.writestr("cc.bin", FASTTEXT)
    for path in (zipped, saved(tmp_path, zstd.compress(FASTTEXT), "cc.bin.zst")):
        assert read_vectors(path).keys == ["Bär", "bench", "sitting"]
        vectors = read_vectors(path, keep=set(expected))
        assert vectors.keys == list(expected)
        np.testing.assert_allclose(vectors.matrix, list(expected.values()), atol=1e-6)
    with pytest.raises(FrameIdError, match="ends early"):
        read_vectors(saved(tmp_path, FASTTEXT[:400], "cut.bin"))


@given(st.integers(0, 170), st.binary(min_size=1, max_size=4))
def test_a_damaged_fasttext_model_gives_finite_vectors_or_a_message(tmp_path_factory, at, damage):
    content = FASTTEXT[:at] + damage + FASTTEXT[at + len(damage) :]
    try:
        vectors = read_vectors(saved(tmp_path_factory.getbasetemp(), content, "any.bin"))
    except FrameIdError as error:
        assert "any.bin" in str(error)
    else:
        assert np.isfinite(vectors.matrix).all() and all(vectors.keys)


def test_what_is_written_is_strict_word2vec_text(tmp_path):
    vectors = Vectors(["give up", '"', "give_up"], np.arange(6, dtype=np.float32).reshape(3, 2) / 4)
    write_word2vec(vectors, path := tmp_path / "out.txt")
    assert path.read_bytes() == b'2 2\ngive_up 0 0.25\n" 0.5 0.75\n'


WORDS = st.text(st.characters(codec="utf-8", exclude_categories=["Z", "Cc"]), min_size=1, max_size=6)


@given(st.lists(WORDS, min_size=1, max_size=6, unique=True), st.integers(1, 5), st.data())
def test_written_vectors_read_back_exactly(tmp_path_factory, keys, dim, data):
    finite = st.floats(width=32, allow_nan=False, allow_infinity=False, allow_subnormal=False)
    matrix = data.draw(arrays(np.float32, (len(keys), dim), elements=finite))
    write_word2vec(Vectors(keys, matrix), path := tmp_path_factory.getbasetemp() / "round.txt")
    check(read_vectors(path), dict(zip(keys, matrix, strict=True)))


@given(st.text('a1. -e\t\n\r,"', max_size=40).map(str.encode) | st.binary(max_size=40))
def test_any_text_gives_finite_vectors_or_a_message(tmp_path_factory, content):
    try:
        vectors = read_vectors(saved(tmp_path_factory.getbasetemp(), content, "any.txt"))
    except FrameIdError as error:
        assert "any.txt" in str(error)
    else:
        assert np.isfinite(vectors.matrix).all() and all(vectors.keys)
