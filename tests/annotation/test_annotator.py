"""The bundled model, as users call it."""

import dataclasses
import itertools
import json
import multiprocessing
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import frameid
from frameid import FrameIdError, Record, Target
from frameid.inventory import BUNDLED

SENTENCES = [
    "The company sits in Berlin.",
    "She gave the keys up.",
    "",
    "Prices rose sharply after the government announced new taxes on imported steel.",
    "Hmm.",
    "He ran the shop, and then he ran home.",
]


@pytest.fixture(scope="module")
def annotator():
    return frameid.load()


def frames(record):
    return [(target.words(record.text), target.frame) for target in record.targets]


def test_context_decides_the_frame(annotator):
    assert ("fired", "Firing") in frames(annotator("The company fired its manager."))
    assert dict(frames(annotator("The soldiers fired at the tank.")))["fired"] != "Firing"


def test_the_same_word_twice_gets_two_answers(annotator):
    ran = [
        frame for word, frame in frames(annotator("He ran the shop, and then he ran home.")) if word == "ran"
    ]
    assert len(set(ran)) == 2
    assert ran[1] == "Self_motion"


def test_the_unit_has_the_words_part_of_speech(annotator):
    for text, lu in (("They will attack the city.", "attack.v"), ("The attack began.", "attack.n")):
        assert lu in [target.lu for target in annotator(text).targets]


def test_particles(annotator):
    target = annotator("She gave the keys up.").targets[0]
    assert (target.spans, target.lu) == (((4, 8), (18, 20)), "give up.v")
    assert ((14, 22),) in [target.spans for target in annotator("The keys were given up.").targets]


def test_a_name_that_is_also_a_verb_evokes_nothing(annotator):
    assert [word for word, _ in frames(annotator("Rob called."))] == ["called"]
    assert ("rob", "Robbery") in frames(annotator("They plan to rob the bank."))


def test_typography_changes_neither_frames_nor_words(annotator):
    fancy = unicodedata.normalize("NFD", "“Jürgen didn’t buy\u00a0the house,” she said.")
    assert frames(annotator(fancy)) == frames(annotator('"Jürgen didn\'t buy the house," she said.'))
    assert ("bought", "Commerce_buy") in frames(annotator("👩‍👩‍👧 We bought a car 🚗"))


@pytest.mark.parametrize("options", [{}, {"use_lexicon": False, "top": 3}])
def test_answers_do_not_depend_on_the_batch(annotator, options):
    alone = [annotator(text, **options) for text in SENTENCES]
    assert list(annotator.pipe(SENTENCES * 30, **options)) == alone * 30
    assert [len(record.targets) for record in alone[2::2]] == [0, 0]


@pytest.mark.parametrize("sentence", ["The farmer bought a horse. ", "the farmer bought a horse and "])
def test_long_text_is_tagged_to_its_end(annotator, sentence):
    count = 20_000 // len(sentence) if "." in sentence else 200
    record = annotator(sentence * count, roles=False)
    assert frames(record).count(("bought", "Commerce_buy")) == count


@given(
    st.lists(st.sampled_from(["gave ", "up ", "it ", "ran", ". ", "\r\n"]) | st.text(max_size=5)).map("".join)
)
def test_found_spans_are_ordered_words_of_the_text(annotator, text):
    record = annotator(text).check()
    spans = sorted(span for target in record.targets for span in target.spans)
    assert record.text == text
    assert all(one[1] <= other[0] for one, other in itertools.pairwise(spans))
    assert all(text[start:end] == text[start:end].strip() for start, end in spans)


def test_given_targets_keep_spans_order_and_fields_but_not_their_frame(annotator):
    targets = [{"spans": [[15, 18]], "frame": "Killing", "note": 1}, {"spans": [[4, 10]], "lu": "buy.v"}]
    source = {"id": 7, "text": "Ann bought the car. It was red.", "targets": targets}
    record = annotator(source)
    assert frames(record) == [("car", "Vehicle"), ("bought", "Commerce_buy")]
    assert (record.extra, record.targets[0].extra, targets[0]["frame"]) == ({"id": 7}, {"note": 1}, "Killing")
    assert annotator({"text": "Ann bought it.", "targets": []}).targets == []


@pytest.mark.parametrize("lu", [None, "vroom.v"])
def test_a_given_target_that_the_lexicon_lacks_gets_a_frame(annotator, lu):
    (target,) = annotator(Record("They vroomed out of town.", [Target(((5, 12),), lu)])).targets
    assert (target.lu, target.guessed) == ("vroom.v", True)
    assert target.frame in annotator.lexicon.definitions


def test_alternatives_are_ranked_probabilities(annotator):
    (target,) = annotator(Record("He ran home.", [Target(((3, 6),), "run.v")]), top=50).targets
    names, scores = zip(*target.alternatives, strict=True)
    assert set(names) == set(annotator.lexicon.frames_of["run.v"])
    assert (names[0], scores[0]) == (target.frame, target.score)
    assert list(scores) == sorted(scores, reverse=True)
    assert sum(scores) == pytest.approx(1, abs=0.01)


def test_pipe_is_lazy_and_takes_a_single_string(annotator):
    endless = (f"We sold {number} cars." for number in itertools.count())
    assert next(annotator.pipe(endless)).text == "We sold 0 cars."
    assert [record.text for record in annotator.pipe("We won.")] == ["We won."]
    assert list(annotator.pipe([])) == []


def test_results_are_plain_data_that_a_notebook_can_show(annotator):
    record = annotator("We <b>won</b> the race.")
    assert dataclasses.asdict(record).keys() == {"text", "targets", "extra"}
    assert "&lt;b&gt;" in record._repr_html_()


@pytest.mark.parametrize(
    ("item", "message"),
    [
        ({"text": "ab", "targets": [{"spans": [[1, 5]]}]}, r"Record 2: the span \[1, 5\]"),
        ({"text": "a  b", "targets": [{"spans": [[1, 3]]}]}, "Record 2: .* covers no word"),
        ({"text": "Ela compra.", "lang": "pt"}, "no language 'pt'"),
        (b"bytes", "must be a string"),
    ],
)
def test_mistakes_name_the_record(annotator, item, message):
    with pytest.raises(FrameIdError, match=message):
        list(annotator.pipe(["Fine.", item]))


def test_a_whole_table_is_not_taken_for_its_column_names(annotator):
    with pytest.raises(FrameIdError, match="one column"):
        annotator.pipe(pd.DataFrame({"text": ["We won."]}))


def test_wrong_truncated_and_newer_folders_are_refused(tmp_path):
    with pytest.raises(FrameIdError, match="not a frameid model"):
        frameid.load(tmp_path)
    folder = shutil.copytree(BUNDLED, tmp_path / "model")
    for path in sorted(set(folder.iterdir()) - {folder / "README.md"}):
        whole = path.read_bytes()
        path.write_bytes(whole[: len(whole) // 2])
        with pytest.raises(FrameIdError, match=path.name):
            frameid.load(folder)
        path.write_bytes(whole)
    (folder / "model.json").write_text(json.dumps({"frameid_format": 3}))
    with pytest.raises(FrameIdError, match="upgrade frameid"):
        frameid.load(folder)


@pytest.mark.parametrize("device", ["cuda:99", "tpu"])
def test_an_absent_device_is_refused(device):
    with pytest.raises(FrameIdError, match=f"no device '{device}'"):
        frameid.load(device=device)


def test_the_bundled_model_is_small_and_needs_no_torch():
    assert sum(path.stat().st_size for path in BUNDLED.iterdir()) <= 45e6
    code = "import frameid, sys; frameid.load()('We won.'); print({'torch', 'pandas'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_tagging_leaves_no_telemetry_files(tmp_path):
    environment = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    subprocess.run(
        [sys.executable, "-c", "import frameid; frameid.load()('We won.')"], env=environment, check=True
    )
    assert list(tmp_path.iterdir()) == []


def test_nothing_of_an_old_frame_stays_beside_the_new_one(annotator):
    stale = {"frame": "Killing", "frame_id": 590, "elements": [{"name": "Killer", "start": 0, "end": 3}]}
    source = {"text": "Ann bought it.", "targets": [{"spans": [[4, 10]], "id": 1, **stale}]}
    (target,) = annotator(source, roles=False).targets
    assert (target.frame, target.elements, target.extra) == ("Commerce_buy", None, {"id": 1})


def test_given_targets_do_not_change_each_other(annotator):
    text, spans = "She bought a house. It fell.", [((4, 10),), ((4, 6),), ((13, 22),), ((13, 18),)]
    together = annotator(Record(text, [Target(own) for own in spans])).targets
    alone = [annotator(Record(text, [Target(own)])).targets[0] for own in spans]
    assert together[0].frame == "Commerce_buy"
    assert [(t.frame, t.score, t.fillers(text)) for t in together] == [
        (t.frame, t.score, t.fillers(text)) for t in alone
    ]


def test_countless_targets_on_one_span_are_read_a_few_at_a_time(annotator):
    record = Record("She bought it.", [Target(((4, 10),))] * 300)
    assert max(len(reading.candidates) for *_, reading in annotator.read([record])) <= 64
    assert [target.frame for target in annotator(record).targets] == ["Commerce_buy"] * 300


def test_all_that_came_before_an_error_is_answered(annotator):
    def texts():
        yield from ["We won."] * 120
        raise OSError("the source broke")

    for source, error in ((texts(), OSError), (["We won."] * 120 + [b"bytes"], FrameIdError)):
        arrived = []
        with pytest.raises(error):
            arrived.extend(annotator.pipe(source, roles=False))
        assert len(arrived) == 120


def test_empty_cells_are_blank_texts_in_the_default_language(annotator):
    table = pd.DataFrame({"text": ["We won.", None, "We won."], "lang": ["und", "en", None]})
    for texts in (table["text"], table["text"].astype("string"), table.to_dict("records")):
        assert [len(record.targets) for record in annotator.pipe(texts)] == [1, 0, 1]


def test_a_pool_of_processes_can_map_the_tagger(annotator):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(annotator, SENTENCES[:2]) == list(annotator.pipe(SENTENCES[:2]))


def test_a_tagged_record_equals_a_plain_one(annotator):
    record = annotator({"id": 1, "text": "Ann bought it."}, top=2)
    assert record == Record.from_dict(json.loads(json.dumps(record.to_dict()))) == record


def test_an_element_outside_the_text_is_refused():
    target = {"spans": [[0, 2]], "elements": [{"name": "Theme", "start": 0, "end": 900}]}
    with pytest.raises(FrameIdError, match=r"\[0, 900\] does not fit"):
        Record.from_dict({"text": "Go", "targets": [target]})


def test_min_score_leaves_out_found_targets_and_no_given_one(annotator):
    every = annotator(SENTENCES[3]).targets
    least = sorted(target.score for target in every)[len(every) // 2]
    assert [t.spans for t in annotator(SENTENCES[3], min_score=least).targets] == [
        t.spans for t in every if t.score >= least
    ]
    assert len(annotator(Record(SENTENCES[3], every), min_score=1).targets) == len(every)


def test_a_model_of_format_1_tags_as_it_did():
    folder = Path(__file__).with_name("format-1")
    expected = [json.loads(line) for line in folder.with_suffix(".jsonl").read_text().splitlines()]
    tagged = frameid.load(folder).pipe((record["text"] for record in expected), top=2)
    for ours, theirs in zip(tagged, map(Record.from_dict, expected), strict=True):
        assert [(t.spans, t.lu, t.frame, t.elements) for t in ours.targets] == [
            (t.spans, t.lu, t.frame, None) for t in theirs.targets
        ]
        assert [t.score for t in ours.targets] == pytest.approx([t.score for t in theirs.targets], abs=0.01)
    assert sum(len(record["targets"]) for record in expected) >= len(expected) > 5
