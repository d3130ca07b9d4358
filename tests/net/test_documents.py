"""The JSON of the decision server."""

import pytest
from logs import edited

from tankfold import Action, Advice, InputError
from tankfold.game.advice import Option
from tankfold.net.serve.documents import read_advice, read_question, write_advice

ADVICE = Advice(advisor="odds", options=(Option(Action("call", 30), 1.0, 2.5),), reasons=("Cheap.",))


@pytest.mark.parametrize("number", ["NaN", "Infinity", "1e999", "9" * 400])
def test_a_number_must_be_finite(number):
    with pytest.raises(InputError, match="not a finite number"):
        read_question(f'{{"spot": "", "budget": {number}}}')
    with pytest.raises(InputError, match="no advice"):
        read_advice(edited(write_advice(ADVICE), ("2.5", number)))


@pytest.mark.parametrize(
    "change",
    [("2.5", '"x"'), ("1.0", "7"), ('"call"', '"dance"'), ('"scale": 1', '"scale": 0'), ('"Cheap."', "[]")],
)
def test_an_answer_that_could_not_be_used_is_refused(change):
    assert read_advice(write_advice(ADVICE)) == ADVICE
    with pytest.raises(InputError, match="no advice"):
        read_advice(edited(write_advice(ADVICE), change))
