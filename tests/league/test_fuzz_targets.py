"""The fuzzer starts from inputs that are understood, and no value of the wrong type crashes the reader."""

import re
from contextlib import suppress

import pytest

from fightcard.core.faults import Faults
from tools import fuzz

WRONG = ["true", "-1", "nan", '""', "[[]]", "{ a = 1 }", "07:00:00", "2999-12-31T23:59:59-23:59"]
VALUE = re.compile(r'(?<== )(?:"[^"\n]*"|[\w:.+-]+|\[[^\[\]{}]*\])(?=[,\s])')


@pytest.mark.parametrize("name", fuzz.TARGETS)
@pytest.mark.slow
def test_every_sample_is_understood(name):
    target = fuzz.TARGETS[name]
    assert target.samples()
    for sample in target.samples():
        target.read(sample.encode())


@pytest.mark.slow
def test_a_value_of_any_type_in_any_file_is_read_or_is_a_fault():
    tried = 0
    for sample in fuzz.league_samples(played=True):
        for value in VALUE.finditer(sample):
            tried += 1
            wrong = sample[: value.start()] + WRONG[tried % len(WRONG)] + sample[value.end() :]
            with suppress(Faults):
                fuzz.try_league(wrong.encode(), played="/results/" in sample)
    assert tried > 150
