"""A local HTTP server with feeds, and with the ways in which real servers misbehave."""

import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from xml.sax.saxutils import escape


def rss(stories):
    items = "".join(
        f"<item><guid isPermaLink='false'>{story['id']}</guid><pubDate>{story['date']}</pubDate>"
        f"<title>{escape(story['title'])}</title><description>{escape(story['text'])}</description></item>"
        for story in stories
    )
    return f"<rss version='2.0'><channel><title>The Daily</title>{items}</channel></rss>"


def atom(stories):
    entries = "".join(
        f"<entry><id>urn:daily:{story['id']}</id><updated>{story['date']}T08:00:00Z</updated>"
        f"<title>{escape(story['title'])}</title><content>{escape(story['text'])}</content></entry>"
        for story in stories
    )
    return f"<feed xmlns='http://www.w3.org/2005/Atom'><title>The Daily</title>{entries}</feed>"


def page(body, status=200, **headers):
    """Answers 304 to a request that repeats its ETag or Last-Modified."""
    body = body.encode() if isinstance(body, str) else body
    headers = {name.replace("_", "-"): value for name, value in headers.items()}

    def answer(request):
        conditions = (("If-None-Match", "ETag"), ("If-Modified-Since", "Last-Modified"))
        same = any(name in headers and request.headers[asked] == headers[name] for asked, name in conditions)
        request.send_response(304 if same else status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            request.send_header(name, value)
        request.end_headers()
        request.wfile.write(b"" if same else body)

    return answer


def endless(start, piece, pause=0.0):
    def answer(request):
        request.wfile.write(start)
        while not request.server.closing:
            request.wfile.write(piece)
            time.sleep(pause)

    return answer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        with suppress(ConnectionError):
            self.server.pages.get(self.path, page("", 404))(self)

    def log_request(self, code, size=None):
        self.server.answers.append((self.path, code))


class Newsstand(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.pages, self.answers, self.closing = {}, [], False

    def put(self, path, answer):
        """Returns its address."""
        self.pages[path] = answer
        return f"http://127.0.0.1:{self.server_port}{path}"


@contextmanager
def serving():
    with Newsstand() as stand:
        threading.Thread(target=stand.serve_forever, args=[0.01], daemon=True).start()
        yield stand
        stand.closing = True
        stand.shutdown()
