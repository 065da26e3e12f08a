"""Learning a language from an English teacher."""

import re
from collections import Counter

import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors

import frameid
from frameid.annotation.building.export import export, to_parts
from frameid.annotation.building.teaching import teach
from frameid.network.pretrained import load_pretrained
from frameid.records import Element, Record, Target
from frameid.text import forms
from frameid.training.data import TrainingData
from frameid.training.recipe import FrameRecipe, RoleRecipe, TransferRecipe
from frameid.training.transfer import vocabulary
from frameid.training.transfer.pairs import Pair, load_pairs, most_varied, save_pairs
from frameid.training.transfer.run import Transfer
from frameid.training.transfer.switching import Translation
from frameid.training.transfer.taught import Taught

PEOPLE = {"Anna": "Anna", "Otto": "Otto", "Ida": "Ida"}
VERBS = {"kaufte": "bought", "verkaufte": "sold"}
THINGS = {"Häuser": "houses", "Autos": "cars"}
WORDS = [*PEOPLE, *VERBS, *VERBS.values(), *THINGS, *THINGS.values(), "stehlen", "."]


def pair(text, english, order=None, lang="de"):
    """Word `i` stands for the English word `order[i]`."""
    ours, theirs = ([word.start() for word in re.finditer(r"\w+", each)] for each in (text, english))
    order = order or range(len(ours))
    return Pair(
        lang, text, english, [[a, theirs[b]] for a, b in zip(ours, order, strict=True) if b is not None]
    )


PAIRS = [
    pair(f"{who} {verb} {thing} .", f"{who} {VERBS[verb]} {THINGS[thing]} .")
    for who in PEOPLE
    for verb in VERBS
    for thing in THINGS
]


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("base")
    letters = sorted({"▁", *"".join(WORDS)})
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁книга", *letters, *(f"▁{word}" for word in WORDS), "▁Ottos"]
    tokenizer = Tokenizer(models.Unigram([(piece, -20.0) for piece in pieces], unk_id=3))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.BertProcessing(("</s>", 2), ("<s>", 0))
    sizes = {"hidden_size": 32, "num_hidden_layers": 3, "num_attention_heads": 4, "intermediate_size": 64}
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model("bert", vocab_size=len(pieces), initializer_range=0.1, **sizes)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))
    return str(folder)


@pytest.fixture(scope="module")
def teacher():
    return frameid.load(threads=1)


@pytest.fixture(scope="module")
def transfer(teacher):
    stolen = [Record("Ida stole cars .", [Target(((4, 9),), "steal.v", "Theft")])]
    lexicons = {"de": [Translation("stehlen.v", "Theft", 0.9, "steal.v")], "it": []}
    recipe = TransferRecipe(layers=2, vocabulary=100, written_repeats=60, switched=100)
    made = Transfer(TrainingData(teacher.lexicon, [], stolen), lexicons, PAIRS, PAIRS, PAIRS, recipe)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(forms, "_dictionary", lambda lang: {"gab": "geben", "aufgab": "aufgeben"})
        assert made.forms["de"].open_class
    return made


def test_a_cut_encoder_reads_the_kept_words_as_before_and_spells_out_the_rest(base):
    whole, tokenizer = load_pretrained(base)
    size = tokenizer.get_vocab_size() - 2
    cut, smaller = vocabulary.cut(whole, tokenizer, Counter(WORDS), size, 2)
    assert (smaller.get_vocab_size(), cut.shape.vocabulary, len(cut.layers)) == (size, size, 2)
    old, new = (each.encode("Otto kaufte Autos").ids for each in (tokenizer, smaller))
    assert old != new and torch.cosine_similarity(whole.words[old], cut.words[new])[1:].min() > 0.98
    assert smaller.encode("Ottos").tokens == ["<s>", "▁Otto", "s", "</s>"]


def test_the_most_varied_pairs_come_first(tmp_path):
    same, other = pair("a b c", "a b c"), pair("d e f", "d e f")
    save_pairs([same, same, same, other], tmp_path / "pairs")
    assert most_varied(load_pairs(tmp_path / "pairs"), 6) == [same, other]


@pytest.mark.parametrize(
    ("given", "words", "fillers"),
    [
        (
            pair("Sie gab das Haus auf", "She left the house", [0, 1, 2, 3, None]),
            "gab auf",
            ["Sie", "das Haus"],
        ),
        (pair("Ha lasciato la casa", "She left the house", [0, 1, None, 3], "it"), "lasciato", None),
        (pair("Ha lasciato la casa", "She left the house", [0, 1, 2, 3], "it"), "lasciato", ["la casa"]),
        (pair("Sie verließ das Haus", "She left the house", [0, 1, None, None]), "verließ", None),
        (pair("Das Tier verließ sie Haus", "She left the house", [2, None, 1, 0, 3]), "verließ", None),
    ],
)
def test_roles_carry_over_whole_or_not_at_all(transfer, teacher, given, words, fillers):
    elements = Element("Theme", 0, 3), Element("Source", 9, 18)
    english = Record(given.english, [Target(((4, 8),), None, "Departing", elements=elements)])
    (record,) = transfer.projected([given], {english.text: english}, teacher.folder.tokenizer)
    (target,) = record.targets
    assert (target.words(record.text), target.frame) == (words, "Departing")
    assert (target.elements and [element.words(record.text) for element in target.elements]) == fillers


def test_a_student_learns_frames_and_roles_of_words_that_no_lexicon_lists(
    transfer, teacher, base, tmp_path, precision
):
    recipe = FrameRecipe(base=base, batch_pieces=128, learning_rate=0.01, dropout=0)
    teach(teacher, *transfer.english(recipe.seed)).save(tmp_path)
    encoder, bridge = transfer.frames(taught := Taught.load(tmp_path), recipe, tmp_path, "cpu")
    epochs = RoleRecipe(exemplars=(1,) * 8, batch_words=200)
    roles = transfer.roles(taught, encoder, bridge, epochs, tmp_path, "cpu")
    (folder := tmp_path / "model").mkdir()
    dev = transfer.projected(PAIRS, taught.tagged, encoder.tokenizer)
    export(folder, to_parts(teacher.lexicon, transfer.forms, {}, encoder, roles), dev)
    student, text = frameid.load(folder), "Ida verkaufte Autos ."
    sold = student(text, lang="de").targets[0]
    assert (sold.frame, sold.fillers(text)) == ("Commerce_sell", {"Seller": "Ida", "Goods": "Autos"})
    assert student(text, lang="de", listed_only=True).targets == []
    switched = student(Record("Ida stehlen Autos .", [Target(((4, 11),))]), lang="de", use_lexicon=False)
    assert switched.targets[0].frame == "Theft"
