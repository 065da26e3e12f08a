"""Where the stages read and write."""

from pathlib import Path

from frameid import inventory

PIPELINE = "dvc.yaml"
DATA = Path("data")
SOURCES = DATA / "sources"
WORDNET = DATA / "wordnet"
EMBEDDINGS = DATA / "embeddings"
SENSES = DATA / "senses"
MODELS = DATA / "models"
IMAGENET_HEAD = MODELS / "imagenet-head"
GOLD = DATA / "gold"
SPLITS = DATA / "splits"
PREDICTIONS = DATA / "predictions"
PARALLEL = DATA / "transfer" / "parallel"
TAUGHT = DATA / "transfer" / "taught"
LEXICON = DATA / "lexicon"
METRICS = DATA / "metrics"
PLOTS = DATA / "plots"
REPORT = DATA / "report"
RELEASE = DATA / "release"


def fulltext(corpus: str) -> Path:
    return DATA / "corpora" / corpus / "fulltext"


def exemplars(corpus: str) -> Path:
    return DATA / "corpora" / corpus / "exemplars"


def lexicon(corpus: str) -> Path:
    return DATA / "corpora" / corpus / inventory.FILE_NAME
