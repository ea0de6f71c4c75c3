import numpy as np
import pytest

from corememory.templates.classifier import fit, predict
from corememory.templates.library import PLAIN
from corememory.templates.meaning import UserVectors, fit_builtin_vectors


def test_a_feature_that_tells_classes_apart_outweighs_a_larger_one_that_does_not():
    vectors = np.array([[0.3, 0.95], [0.3, -0.95], [0.3, 0.95], [-0.3, -0.95], [-0.3, 0.95], [-0.3, -0.95]])
    weights = fit(vectors.astype(np.float32), np.array([0, 0, 0, 1, 1, 1]))
    assert predict(weights, np.float32([0.3, -0.95]))[0] > 0.8
    assert predict(weights, np.float32([-0.3, 0.95]))[1] > 0.8


def test_samples_that_cannot_be_told_apart_get_even_chances():
    weights = fit(np.float32([[1, 0], [1, 0]]), np.array([0, 1]))
    assert predict(weights, np.float32([1, 0])) == pytest.approx([0.5, 0.5], abs=0.001)


def test_the_kinds_of_plain_note_count_together():
    axes = np.eye(3)
    ids = ("task", PLAIN + "weather", PLAIN + "chat")
    samples = {id: [axis, axis * 0.9] for id, axis in zip(ids, axes, strict=True)}
    chart = UserVectors(fit_builtin_vectors("axes", samples), {})
    assert chart.locate([1, 0, 0]).chances["task"] > 0.9
    between = chart.locate([0, 0.5, 0.5]).chances
    assert between.keys() == {"task", PLAIN} and between[PLAIN] > 0.9
