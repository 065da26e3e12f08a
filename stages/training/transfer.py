"""What the stages of a model read if it learns other languages from an English teacher."""

from frameid.training.data import TrainingData
from frameid.training.recipe import TransferRecipe
from frameid.training.transfer.pairs import load_pairs
from frameid.training.transfer.run import Transfer
from stages import paths
from stages.params.encoder import Contextual
from stages.training.glossary import corrected, english_senses
from stages.training.lexicons import translations

BRIDGE = "bridge.safetensors"


def transfer(model: Contextual, recipe: TransferRecipe, data: TrainingData) -> Transfer:
    folder = paths.PARALLEL
    senses = english_senses(data)
    lexicons = {
        lang: corrected(lang, translations(folder / f"{lang}.parquet", data.lexicon), senses)
        for lang in model.languages
    }
    parallel, written, dev = (load_pairs(folder / f"{name}.jsonl") for name in ("europarl", "written", "dev"))
    return Transfer(data, lexicons, parallel, written, dev, recipe)
