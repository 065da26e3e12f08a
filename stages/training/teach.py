"""What the English model says of the text from which the multilingual one learns."""

import frameid
from frameid.annotation.building.teaching import teach
from frameid.files import atomic_folder
from stages import paths
from stages.params import Params, run
from stages.training.inputs import training_data
from stages.training.releases import released
from stages.training.transfer import transfer


def main(params: Params, name: str) -> None:
    model = params.contextual[name]
    with atomic_folder(paths.TAUGHT) as draft:
        if recipe := model.transfer:
            texts = transfer(model, recipe, training_data(params, name)).english(model.recipe.seed)
            with released(model.teacher) as folder:
                teach(frameid.load(folder), *texts).save(draft)


if __name__ == "__main__":
    run(main)
