from datetime import UTC, datetime

import pytest

from fightcard.records.receipts import Channel, Receipt

CHANGED = datetime(2020, 1, 19, 17, tzinfo=UTC)
# As the first release wrote it, with what GitHub adds to a squashed commit.
FIRST = """Take 2 hand-ins from anvil-player (#12)

Add anvil's orders for winter day2-bout2
Change anvil's sign-up for winter

Pull-request: #12
Account: anvil-player
Account-id: 1001
Head: 0a1b2c
Last-changed: 2020-01-19T17:00:00Z
Reviewed: 2020-01-19T17:05:00Z

Co-authored-by: Anvil <anvil@example.org>
"""


def test_a_receipt_of_the_first_release_is_read_and_written_alike():
    receipt = Receipt.read(FIRST)
    assert receipt == Receipt(Channel.PULL_REQUEST, 12, "anvil-player", 1001, "0a1b2c", CHANGED)
    assert receipt.text(CHANGED.replace(minute=5)) in FIRST


@pytest.mark.parametrize(("old", "new"), [("01-19T17:00", "13-45T17:00"), ("Head: 0a1b2c\n", ""), ("\nPull", " Pull")])
def test_a_mangled_receipt_is_none(old, new):
    assert Receipt.read(FIRST.replace(old, new)) is None
