"""The numbers in lesson 00's prose that no cell beside them prints."""

import ast
import math
from itertools import accumulate

import pytest
from IPython.core.inputtransformer2 import TransformerManager

from coursekit import datasets
from coursekit.reference import bag_of_words, lexicon_rule, tokenize
from tests import corpora
from tests.lessons.reading import COURSE, cells_of


@pytest.fixture(scope="module")
def lexicon():
    return datasets.sentiment_lexicon()


def valences(text, lexicon):
    return [lexicon[token] for token in tokenize(text) if token in lexicon]


def test_sums_worked_by_hand(lexicon):
    assert valences("Great cast, awful script, dull film.", lexicon) == [3.1, -2.0, -1.7]
    assert valences("not good, not great", lexicon) == [1.9, 3.1]
    assert bag_of_words(tokenize("a fun, fun film"), ["a", "dull", "film", "fun", "not"]) == [
        1, 0, 1, 2, 0,
    ]  # fmt: skip


def test_the_opening_review_has_no_unkind_word(lexicon):
    text = "I wanted to love it, and the cast is great, but two hours have never felt so long."
    assert min(valences(text, lexicon)) > 0


def test_no_verdict_on_the_dev_set_depends_on_how_floats_are_added(lexicon):
    # Python 3.12 changed how sum rounds, and a student may well write a loop.
    for text in corpora.load("snippets").dev.docs:
        found = valences(text, lexicon)
        exact = sum(round(10 * valence) for valence in found) > 0
        assert ([0, *accumulate(found)][-1] > 0) == exact
        assert (math.fsum(found) > 0) == exact
        assert (lexicon_rule(tokenize(text), lexicon) == "positive") == exact


@pytest.mark.parametrize("removed", ["#", "# "])
@pytest.mark.parametrize("call", ["hint", "solution"])
def test_removing_the_comment_sign_leaves_that_call_alone(call, removed):
    cells = [cell.source for cell in cells_of(COURSE.lesson("00")) if cell.cell_type == "code"]
    [code] = [code for code in cells if f"# {call}(" in code]
    typed = TransformerManager().transform_cell(code.replace(removed, "", 1))
    assert ast.unparse(ast.parse(typed)) == f"{call}('accuracy')"
