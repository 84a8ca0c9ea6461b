"""The list of a cluster's members: its order, and its link with the plot."""

import numpy as np
from PySide6.QtCore import QPoint

X = np.random.RandomState(0).normal(np.repeat([(0, 0), (9, 5)], 8, axis=0))


def opened_list(app):
    app.keys("End")
    app.click("Members")
    return app.window.results.page("members").list


def listed_points(members):
    model = members.model()
    return [int(model.index(row, 0).data()) - 1 for row in range(model.rowCount())]


def click_heading(app, members, column):
    header = members.horizontalHeader()
    app.click_on(header.viewport(), QPoint(header.sectionViewportPosition(column) + 12, 8))


def test_a_click_on_a_heading_sorts_by_it_and_another_reverses_the_order(launch):
    app = launch(X, init=X[[0, 8]])
    members = opened_list(app)
    distances = np.linalg.norm(X[:8] - X[:8].mean(axis=0), axis=1)
    assert listed_points(members) == distances.argsort().tolist()
    for column, keys in ((3, X[:8, 1]), (0, np.arange(8)), (1, distances)):
        click_heading(app, members, column)
        assert listed_points(members) == keys.argsort().tolist()
        click_heading(app, members, column)
        assert listed_points(members) == keys.argsort()[::-1].tolist()


def test_a_row_and_its_point_find_each_other_in_a_sorted_list(launch):
    app = launch(X, init=X[[8, 0]])
    members = opened_list(app)
    click_heading(app, members, 2)
    order = (8 + X[8:, 0].argsort()).tolist()
    members.setCurrentIndex(members.model().index(2, 0))
    assert app.session.display.pointed == order[2]
    app.mouse("move", app.at(X[order[-1]]))
    assert members.currentIndex().row() == 7


def test_the_row_that_is_clicked_in_a_sorted_list_is_the_one_to_leave_out(launch):
    app = launch(X, init=X[[8, 0]], leave_out=[1])
    members = opened_list(app)
    click_heading(app, members, 3)
    app.click_on(members.viewport(), members.visualRect(members.model().index(0, 0)).center())
    app.keys("Down", "Return")
    assert app.session.settings.data.left_out == (1, 8 + X[8:, 1].argmin())
