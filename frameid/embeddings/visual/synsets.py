"""Visual vectors of synsets: their keys, the ImageNet-21k head, and reduction to fewer dimensions."""

import re
from collections.abc import Callable
from pathlib import Path

import numpy as np

from frameid.embeddings.vectors import Vectors, normalise
from frameid.errors import FrameIdError
from frameid.hardware import one_blas_thread

_WNID = re.compile(r"n(\d{8})|(\d{8})-n", re.IGNORECASE)


def synset_of(name: str) -> str | None:
    """The key of ImageNet's `n02084071`, or of a name that is a noun's key already."""
    return f"{match[1] or match[2]}-n" if (match := _WNID.fullmatch(name)) else None


def wn9() -> list[str]:
    """The 6,555 synsets of WN9-IMG (Xie et al. 2017)."""
    return [f"{wnid[1:]}-n" for wnid in Path(__file__).with_name("wn9.txt").read_text("ascii").split()]


def by_synset(vectors: Vectors, origin: object) -> Vectors:
    """Vectors named by ImageNet's ids, under synset keys. `origin` is for the message."""
    if strangers := [name for name in vectors.keys if not synset_of(name)]:
        raise FrameIdError(f"{origin}: '{strangers[0]:.40}' is no synset; keys must look like n02084071.")
    return Vectors([key for name in vectors.keys if (key := synset_of(name))], vectors.matrix)


def classifier_head(model: str) -> Vectors:
    """The weights with which a timm ImageNet classifier recognises each synset, centred, of length 1."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import HfHubHTTPError
    from safetensors import safe_open
    from timm.data import ImageNetInfo, infer_imagenet_subset
    from timm.models import load_model_config_from_hf

    from frameid.embeddings.hub import split_revision

    name, revision = split_revision(model)
    try:
        config = load_model_config_from_hf(model)[0]
        with safe_open(hf_hub_download(name, "model.safetensors", revision=revision), "np") as weights:
            matrix = weights.get_tensor(f"{config['classifier']}.weight").astype(np.float32)
    except (OSError, ValueError, KeyError, HfHubHTTPError) as error:
        raise FrameIdError(
            f"The classifier '{model}' cannot be loaded. Name a timm model on the hub; its first use "
            f"needs the network. ({str(error).splitlines()[0]})"
        ) from error
    if not (subset := infer_imagenet_subset({"num_classes": len(matrix)})):
        raise FrameIdError(f"The {len(matrix)} classes of '{model}' are not ImageNet's; name another model.")
    matrix = matrix.reshape(len(matrix), -1)
    return by_synset(Vectors(ImageNetInfo(subset).label_names(), normalise(matrix - matrix.mean(0))), model)


def reduction(
    matrix: np.ndarray, dimensions: int | None, weights: np.ndarray | None = None
) -> Callable[[np.ndarray], np.ndarray]:
    """The map to unit vectors on the main axes of `matrix`; the identity if that is narrow enough.

    A row counts as often as `weights` says.
    """
    if dimensions is None or matrix.shape[1] <= dimensions:
        return lambda rows: rows
    centre = matrix.mean(0) if len(matrix) > 2 else 0  # centred, two vectors would be mere opposites
    centred = matrix - centre
    if weights is not None:
        centred *= np.sqrt(weights)[:, None]
    if len(matrix) < matrix.shape[1]:
        axes = np.linalg.svd(centred, full_matrices=False)[2][:dimensions].T
    else:
        axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :dimensions]
    axes = axes * np.sign(axes.max(0) + axes.min(0) + 1e-12)  # the signs are otherwise the solver's whim
    axes = np.pad(axes, ((0, 0), (0, dimensions - axes.shape[1])))
    return lambda rows: normalise((rows - centre) @ axes)


@one_blas_thread()
def reduced(vectors: Vectors, dimensions: int | None) -> Vectors:
    return Vectors(vectors.keys, reduction(vectors.matrix, dimensions)(vectors.matrix))
