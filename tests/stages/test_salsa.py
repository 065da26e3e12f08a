"""With SALSA named in params.yaml, the multilingual model's stages learn and score its frames and roles."""

import json
from dataclasses import replace
from pathlib import Path

from ruamel.yaml import YAML

import frameid
from frameid.files import write_json
from stages import paths, salsa, score
from stages.params import load
from stages.training import export, frames, roles, words
from tests.tiny_encoder import SENSES, corpus, write_base

PARAMS = Path(__file__).parents[2] / "params.yaml"


def test_the_multilingual_model_is_trained_and_scored_on_salsa(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_base(tmp_path / "base", attentive=True)
    sentences = [replace(record, extra={"id": f"s{n}"}) for n, record in enumerate(corpus() * 8, 1)]
    for record in sentences:  # or each held-out sentence would be a copy, and keep its like out of training
        record.text += f" {record.extra['id']}"
    frameid.save(sentences, "corpus.xml")
    units = "".join(f'<frame name="{frame}"><lexunit name="run.v"/></frame>' for frame in SENSES)
    Path("frames.xml").write_text(f"<frames>{units}</frames>")
    given = YAML(typ="safe").load(PARAMS)
    given["salsa"] = {"salsa": {"corpus": "corpus.xml", "lexicon": "frames.xml"}}
    given["contextual"]["multilingual"] |= {
        "corpus": "salsa",
        "recipe": {"base": "base", "exemplars": [0] * 10, "batch_pieces": 128, "learning_rate": 0.003},
        "roles": {"sentence_width": 32, "width": 32, "exemplars": [1] * 6, "batch_words": 100},
    }
    write_json(Path("params.yaml"), given)
    salsa.main(params := load(), "salsa")
    for stage in (frames, roles, words, export):
        stage.main(params, "multilingual")
    score.main(params, "data/models/multilingual", "salsa", "multilingual")
    test = json.loads((paths.METRICS / "multilingual-salsa.json").read_bytes())["test"]
    assert test["with_lexicon"]["accuracy"] > 90 and test["roles"]["frames_given"]["exact"]["f1"] > 90
    assert frameid.load("data/models/multilingual").folder.languages == ["de"]
