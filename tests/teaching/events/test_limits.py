import gzip
import io

import pytest

from accounts.refusal import Refused
from teaching.events.uploading import MOST_BYTES, upload
from tests.teaching.events.files import board


def test_a_packed_file_counts_at_its_unpacked_size(coach, classroom):
    packed = gzip.compress(board("Ann Lee", "Bob Ray").encode() + b" " * MOST_BYTES)
    with pytest.raises(Refused, match="unpacks to more than 10 MB"):
        upload(coach, classroom, "cup.pgn.gz", io.BytesIO(packed), for_ladder=False)
