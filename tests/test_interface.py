"""What the package offers at its top level."""

import inspect

import pytest

import frameid


@pytest.mark.parametrize("name", sorted({*frameid.__all__, "train_on"} - {"FrameIdError"}))
def test_tools_can_read_every_signature(name):
    public = getattr(frameid, name)
    methods = [f for own, f in inspect.getmembers(public, inspect.isfunction) if not own.startswith("_")]
    assert inspect.signature(public).parameters
    for method in methods:
        assert inspect.signature(method).return_annotation is not inspect.Signature.empty
