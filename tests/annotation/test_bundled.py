"""What the bundled model makes of roles, of words that FrameNet lacks, and of text as people write it."""

import pytest

import frameid
from frameid import Record, Target


@pytest.fixture(scope="module")
def annotator():
    return frameid.load()


def by_words(annotator, text, **options):
    return {target.words(text): target for target in annotator(text, **options).targets}


@pytest.mark.parametrize(
    ("text", "assailant", "victim"),
    [
        ("Iraq attacked Kuwait.", "Iraq", "Kuwait"),
        ("Kuwait attacked Iraq.", "Kuwait", "Iraq"),
        ("Kuwait was attacked by Iraq.", "by Iraq", "Kuwait"),
        ("Iraq's attack on Kuwait", "Iraq's", "on Kuwait"),
    ],
)
def test_active_passive_and_nominal_forms_have_the_same_roles(annotator, text, assailant, victim):
    (target,) = annotator(text).targets
    assert (target.frame, target.fillers(text)) == ("Attack", {"Assailant": assailant, "Victim": victim})
    assert all(0 < element.score <= 1 for element in target.elements)


def test_an_element_may_be_the_target_itself_or_have_several_parts(annotator):
    text = '"The war," she said, "is over for the city."'
    found = by_words(annotator, text)
    assert found["city"].fillers(text) == {"Locale": "city"}
    assert [element.name for element in found["said"].elements] == ["Message", "Speaker", "Message"]


@pytest.mark.parametrize("before", [0, 19, 20, 21, 60])
def test_roles_are_found_anywhere_in_a_sentence_longer_than_a_window(annotator, before):
    text = "the rain fell all day and " * before + "the farmer bought a horse , and " + "it rained and " * 60
    assert by_words(annotator, text)["bought"].fillers(text) == {"Buyer": "the farmer", "Goods": "a horse"}


def test_without_roles_the_frames_are_the_same(annotator):
    text = "The Fed hiked rates after prices rose, and the army shelled the city."
    whole, bare = annotator(text).targets, annotator(text, roles=False).targets
    assert all(target.elements is not None for target in whole)
    for target in whole:
        target.elements = None
    assert whole == bare


def test_a_kept_frame_gets_its_own_roles(annotator, caplog):
    text = "Ann bought a horse."
    targets = [Target(((4, 10),), frame=frame, score=0.5) for frame in ("Getting", None, "Shopping_spree")]
    kept, named, unknown = annotator(Record(text, targets), keep_frames=True).targets
    assert (kept.frame, kept.score, kept.fillers(text)) == (
        "Getting",
        0.5,
        {"Recipient": "Ann", "Theme": "a horse"},
    )
    assert named.fillers(text) == {"Buyer": "Ann", "Goods": "a horse"}
    assert unknown == targets[2]
    assert "no frame 'Shopping_spree'" in caplog.text


@pytest.mark.parametrize(
    ("text", "words", "lu", "frames"),
    [
        ("He fi\u200bred them.", "fi\u200bred", "fire.v", "Firing"),
        ("The city pur-\nchased the land.", "pur-\nchased", "purchase.v", "Commerce_buy"),
        ("They analyzed it.", "analyzed", "analyse.v", "Scrutiny"),
        ("The tumour grew.", "tumour", "tumor.n", "Medical_conditions"),
        ("They gave Dr. Kim up.", "gave up", "give up.v", "Surrendering_possession Surrendering"),
        ("She gave it 😀 up.", "gave up", "give up.v", "Surrendering_possession Activity_stop"),
        ("Apple Fires Workers", "Fires", "fire.v", "Firing"),
        ("This is not a good phone.", "good", "good.a", "Desirability"),
        ("Prices rise.", "rise", "rise.v", "Change_position_on_a_scale"),
        ("They hope to use it.", "hope", "hope.v", "Desiring"),
        ("My phone broke.", "phone", "phone.n", "Artifact Gizmo"),
    ],
)
def test_text_as_people_write_it(annotator, text, words, lu, frames):
    target = by_words(annotator, text)[words]
    assert target.lu == lu
    assert target.frame in frames.split()


@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        ("See https://example.org/news/attack/kill-switch @fire_sale", "See"),
        ("We won´t sell it.", "sell"),
        ("She lives in Reading.", "lives in"),
        ("Apple Fires Workers", "Fires Workers"),
    ],
)
def test_addresses_contractions_and_names_evoke_nothing(annotator, text, allowed):
    assert by_words(annotator, text).keys() <= set(allowed.split())


@pytest.mark.parametrize(
    ("text", "word", "lu", "frames"),
    [
        (
            "The doctor diagnosed her and prescribed insulin.",
            "diagnosed",
            "diagnose.v",
            "Medical_interaction_scenario",
        ),
        ("Forces shelled the city.", "shelled", "shell.v", "Attack"),
        (
            "The Fed hiked rates.",
            "hiked",
            "hike.v",
            "Change_position_on_a_scale Cause_change_of_position_on_a_scale",
        ),
    ],
)
def test_words_and_senses_that_framenet_lacks_are_guessed(annotator, text, word, lu, frames):
    target = by_words(annotator, text)[word]
    assert (target.lu, target.guessed, bool(target.elements)) == (lu, True, True)
    assert target.frame in frames.split()
    listed = by_words(annotator, text, listed_only=True)
    assert not any(target.guessed for target in listed.values())


@pytest.mark.parametrize(
    ("text", "word", "wrong"),
    [("He tweeted about it.", "tweeted", "Make_noise"), ("I am saving money.", "saving", "Rescuing")],
)
def test_a_listed_frame_is_unsure_where_the_word_has_another_sense(annotator, text, word, wrong):
    target = by_words(annotator, text).get(word)
    assert target is None or target.frame != wrong or target.score < 0.5
