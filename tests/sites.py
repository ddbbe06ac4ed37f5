"""A published site on a plain file server, under a subfolder."""

import gzip
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SUBFOLDER = "some school/games"


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *details):
        pass

    def copyfile(self, source, target):
        self.server.sent.append((Path(source.name).name, Path(source.name).stat().st_size))
        super().copyfile(source, target)


@contextmanager
def file_server(root):
    """`url` is that of SUBFOLDER, `sent` lists each file's name and size, and `stop` goes offline."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=root)) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/{SUBFOLDER.replace(' ', '%20')}/"
        server.sent = []
        server.stop = lambda: (server.shutdown(), server.server_close())
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.stop()


def first_parcel(folder, name):
    """One of the zips that Python starts with."""
    return gzip.decompress(next((folder / "assets").glob(f"{name}-*.bin")).read_bytes())
