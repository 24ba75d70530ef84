"""The pieces that every lesson's widgets and quizzes are made of."""

from unittest import mock

import pytest

from coursekit.figures import explore, new_figure, quiz, quizzes
from coursekit.notebook.quiz_keys import seal
from tests.figures.driving import opened


def line(slope):
    figure, ax = new_figure()
    ax.plot([0, 1], [0, 1 / slope])
    return figure


def test_a_picture_follows_its_control_and_has_alt_text():
    widget = opened(lambda: explore(line, 'A "line"', slope=(0, 4)))
    before = widget.picture.value
    assert 'alt="A &quot;line&quot;"' in before
    widget.controls["slope"].value = 4
    assert widget.picture.value != before
    assert list(widget.figure.axes[0].lines[0].get_ydata()) == [0, 0.25]


def test_an_error_in_a_redraw_is_shown_and_passes():
    widget = opened(lambda: explore(line, "A line", slope=(0, 4)))
    widget.controls["slope"].value = 0
    assert "ZeroDivisionError" in widget.picture.value
    widget.controls["slope"].value = 1
    assert widget.picture.value.startswith("<img")


@pytest.mark.parametrize(
    "choices",
    [
        ([("x < 1", False, "Too <small>."), ("x > 1", True, "Yes.")],),
        (["x < 1", "x > 1"], seal([(False, "Too <small>."), (True, "Yes.")])),
    ],
)
def test_a_quiz_gives_a_reason_for_each_choice(choices):
    with mock.patch.object(quizzes, "display"), mock.patch.object(quizzes, "view_of") as view_of:
        quiz("Which?", *choices)
    [widget] = view_of.call_args.args
    widget.buttons[0].click()
    assert "A is not it" in widget.reply.value and "Too &lt;small&gt;." in widget.reply.value
    widget.buttons[1].click()
    assert "B is right" in widget.reply.value
