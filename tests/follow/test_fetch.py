import gzip
import threading
import time
import tracemalloc
import zlib
from email.utils import formatdate

import pytest
from follow.newsstand import endless, page

from coburst import InputError
from coburst.follow.fetch import BusyError, fetch

MEGABYTE = 1 << 20
OK = b"HTTP/1.1 200 OK\r\n"
MONDAY = "Mon, 04 Mar 2024 08:00:00 GMT"


def get(url, etag=None, last_modified=None, seconds=20):
    return fetch(url, "The feed", etag, last_modified, seconds, MEGABYTE)


def test_validators_are_returned_and_sent_back(stand):
    url = stand.put("/feed", page("news", ETag='W/"1"', Last_Modified=MONDAY))
    fetched = get(url)
    assert (fetched.body, fetched.etag, fetched.last_modified) == (b"news", 'W/"1"', MONDAY)
    assert get(url, etag=fetched.etag) is None
    assert get(url, last_modified=MONDAY) is None
    assert get(url, etag='"0"').body == b"news"


@pytest.mark.parametrize("etag", ["", "a\x01b", "x" * 2000], ids=["empty", "control", "long"])
def test_an_unusable_validator_is_not_kept(stand, etag):
    assert get(stand.put("/feed", page("news", ETag=etag))).etag is None


def test_a_redirect_is_followed_without_reading_its_body(stand):
    stand.put("/new", page(gzip.compress(b"news"), Content_Encoding="gzip"))
    old = stand.put("/old", endless(b"HTTP/1.1 301 Moved\r\nLocation: /new\r\n\r\n", b"x" * 1000, 0.01))
    assert get(old).body == b"news"


DRIPS = {
    "silence": endless(b"", b"", 0.05),
    "status line": endless(b"HTTP/1.1 200 ", b"O", 0.05),
    "headers": endless(OK + b"Server: ", b"x", 0.05),
    "body": endless(OK + b"\r\n", b"x", 0.05),
    "body of a stated length": endless(OK + b"Content-Length: 99999\r\n\r\n", b"x", 0.05),
    "chunks": endless(OK + b"Transfer-Encoding: chunked\r\n\r\n", b"1\r\nx\r\n", 0.05),
    "gzip that holds nothing": endless(OK + b"Content-Encoding: gzip\r\n\r\n", gzip.compress(b""), 0.05),
    "continue": endless(b"", b"HTTP/1.1 100 Continue\r\n\r\n", 0.05),
}


@pytest.mark.parametrize("name", DRIPS)
def test_the_timeout_covers_the_whole_answer(stand, name):
    # Were it not cut off, the answer would end here, and fail the test.
    hang_up = threading.Timer(10, setattr, [stand, "closing", True])
    hang_up.start()
    with pytest.raises(InputError, match=r"The feed took more than the timeout of 0\.3 s"):
        get(stand.put("/feed", DRIPS[name]), seconds=0.3)
    hang_up.cancel()
    assert not stand.closing


LARGE = {
    "plain": lambda: endless(OK + b"\r\n", b"x" * 65536),
    "gzip": lambda: page(gzip.compress(bytes(50 * MEGABYTE), 1), Content_Encoding="gzip"),
    "deflate": lambda: page(zlib.compress(bytes(50 * MEGABYTE), 1), Content_Encoding="deflate"),
    "gzip twice": lambda: page(
        gzip.compress(gzip.compress(bytes(MEGABYTE)) * 2000), Content_Encoding="gzip, gzip"
    ),
}


@pytest.mark.parametrize("name", LARGE)
def test_the_size_limit_counts_unpacked_bytes(stand, name):
    url = stand.put("/feed", LARGE[name]())
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="larger than the max_feed_mb of 1 MB"):
            get(url)
        assert tracemalloc.get_traced_memory()[1] < 10 * MEGABYTE
    finally:
        tracemalloc.stop()


BROKEN = {
    "HTTP status 500": page("sorry", 500),
    "HTTP status 304": page("", 304),
    "redirects more than 5 times": page("", 302, Location="/feed?key=secret"),
    "did not answer in valid HTTP": page("", 302, Location="http://[/"),
    "broke off before its end": page("ne", Content_Length=4),
    "damaged compressed data": page("news", Content_Encoding="gzip"),
    "cannot be reached": lambda request: None,
}


@pytest.mark.parametrize("message", BROKEN)
def test_a_failure_is_named_without_the_address(stand, message):
    with pytest.raises(InputError, match=message) as caught:
        get(stand.put("/feed?key=secret", BROKEN[message]))
    assert "secret" not in str(caught.value)


def test_a_redirect_cannot_lead_to_a_file(stand, tmp_path):
    (tmp_path / "feed.xml").write_text("news")
    with pytest.raises(InputError, match="not http or https"):
        get(stand.put("/feed", page("", 302, Location=(tmp_path / "feed.xml").as_uri())))


@pytest.mark.parametrize(
    ("status", "asked", "seconds"),
    [(429, "120", 120), (503, "in an hour", 3600), (429, "9" * 400, 86400)],
    ids=["seconds", "date", "capped"],
)
def test_a_busy_server_says_when_to_come_back(stand, status, asked, seconds):
    asked = asked.replace("in an hour", formatdate(time.time() + 3600, usegmt=True))
    with pytest.raises(BusyError, match=f"HTTP status {status}") as caught:
        get(stand.put("/feed", page("", status, Retry_After=asked)))
    assert caught.value.not_before - time.time() == pytest.approx(seconds, abs=10)


@pytest.mark.parametrize("asked", ["", "soon", "-5", MONDAY, "1 Jan 99999 00:00 GMT"])
def test_a_wait_that_is_past_or_unclear_is_a_plain_failure(stand, asked):
    with pytest.raises(InputError, match=r"HTTP status 429\.$"):
        get(stand.put("/feed", page("", 429, Retry_After=asked)))
