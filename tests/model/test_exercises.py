import csv
import json
import re
from fractions import Fraction
from itertools import pairwise, product
from statistics import mean, median

import numpy as np
import pytest

from kmeans_gui.cli import main
from kmeans_gui.model.exercises.exercise import Exercise
from kmeans_gui.model.exercises.generator import Variant, variants
from kmeans_gui.model.exercises.practice import Practice
from kmeans_gui.model.exercises.working import exact


def by_fractions(points, start, medians):
    """Each half-step's labels, centroids and cost. It fails on a tie or an empty cluster."""
    points, centroids = (
        [[*map(Fraction, row)] for row in each.tolist()] for each in (points, start)
    )
    before = None

    def cost(point, centroid):
        return sum(
            abs(a - b) ** (1 if medians else 2) for a, b in zip(point, centroid, strict=True)
        )

    while True:
        table = [[cost(point, centroid) for centroid in centroids] for point in points]
        assert all(row.count(min(row)) == 1 for row in table)
        labels = [row.index(min(row)) for row in table]
        yield labels, centroids, sum(map(min, table))
        if labels == before:
            return
        pairs = list(zip(points, before := labels, strict=True))
        groups = [[point for point, own in pairs if own == k] for k in range(len(start))]
        assert all(groups)
        centroids = [[*map(median if medians else mean, zip(*g, strict=True))] for g in groups]
        yield labels, centroids, sum(cost(point, centroids[own]) for point, own in pairs)


KINDS = list(product((1, 2), ("k-means", "k-medians")))


@pytest.mark.parametrize(("dimensions", "method"), KINDS)
@pytest.mark.parametrize(("n", "k", "local", "count"), [(8, 2, False, 220), (10, 3, True, 30)])
def test_exercises_against_exact_fractions(dimensions, method, n, k, local, count):
    for made in variants(Variant(1, 7, n, k, dimensions, method, local), count):
        truth = list(by_fractions(made.points, made.start, method == "k-medians"))
        for step, (labels, centroids, cost) in zip(made.steps[1:], truth, strict=True):
            assert step.labels.tolist() == labels and step.centroids.tolist() == centroids
            assert Fraction(exact(step.cost)) == cost
            assert all(value.denominator <= 2 for row in centroids for value in row)
        assert (made.points % 1 == 0).all() and len(np.unique(made.points, axis=0)) == n
        assert made.steps[-1].iteration in (3, 4)
        assert any(a[0] != b[0] for a, b in pairwise(truth))
        assert not local or made.better_cost < truth[-1][2]


def test_a_printed_code_always_gives_the_same_exercise():
    made = Variant.from_code(" 1 ").exercise()
    assert made.points[:3].tolist() == [[1, 7], [4, 2], [5, 0]]
    assert made.start.tolist() == [[1, 7], [7, 2]]
    variant = Variant(12, 5, 10, 3, 1, "k-medians", True)
    assert variant.code == "12S5N10K3D1MX" and Variant.from_code(variant.code.lower()) == variant


@pytest.mark.parametrize(
    ("value", "text"),
    [(7 / 3, "7/3"), (2.5, "2.5"), (-0.0, "0"), (65 / 9, "65/9"), (2**0.5, "1.414")],
)
def test_numbers_are_written_as_by_hand(value, text):
    assert exact(value) == text


@pytest.mark.parametrize("middle", [0, 1])
def test_in_a_tie_either_answer_is_right(middle):
    practice = Practice(Exercise(np.array([[0.0], [2], [4]]), np.array([[0.0], [4]])))
    practice.labels[:] = 0, middle, 1
    assert practice.check_labels() == ""
    assert practice.check_centroids(np.array([[[1], [4]], [[0], [3]]][middle])) == ""


def test_sheets_solutions_and_key(qapp, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = ["-o", "a.pdf", "--solutions", "b.pdf", "--key", "c.csv", "--paper", "letter"]
    assert main(["exercise", "--variants", "3", "--seed", "4", "--json", *files]) == 0
    made = json.loads(capsys.readouterr().out)["variants"]
    key = list(csv.DictReader((tmp_path / "c.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["variant"], float(row["cost"])) for row in key] == [
        (f"{number}S4", each["steps"][-1]["cost"]) for number, each in enumerate(made, 1)
    ]
    for name in ("a.pdf", "b.pdf"):
        pdf = (tmp_path / name).read_bytes()
        assert len(re.findall(rb"/MediaBox \[0 0 612[.0]* 792", pdf)) == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-k 1", "no point can switch"),
        ("-n 5 -k 3", "at least 6 points"),
        ("-n 500", "limit of 16"),
        ("--variants 0", "at least 1"),
        ("-o a.pdf --solutions A.pdf", "of their own"),
        ("-o a.png", "must end in .pdf"),
    ],
)
def test_what_cannot_be_made_is_refused(options, cause, capsys):
    assert main(["exercise", *options.split()]) == 2 and cause in capsys.readouterr().err
