"""Files as designers bring them, and a game with plain cards to read them for."""

import io
import struct
import zipfile
import zlib
from dataclasses import replace

from openpyxl import Workbook

from petlab.engine import Card
from tests.engine.toys import AUCTION

PLAIN = replace(AUCTION, name="plain", title="Plain", sheets={"cards": Card}, cards=[Card(name="Candle")])
SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>'


def workbook(change=None, **tabs):
    book = Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    if change:
        change(book)
    book.save(content := io.BytesIO())
    return content.getvalue()


def packed(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def ods(tables):
    """An ODS file around the XML of its tables. A table with the style "hid" is hidden."""
    urn = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{name}="{urn}:{name}:1.0"' for name in ("office", "table", "text", "style"))
    hidden = '<style:table-properties table:display="false"/>'
    return packed(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{urn}:manifest:1.0">'
            '<manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/>'
            "</manifest:manifest>",
            "content.xml": f"<office:document-content {spaces}><office:automatic-styles>"
            f'<style:style style:name="hid" style:family="table">{hidden}</style:style>'
            "</office:automatic-styles><office:body><office:spreadsheet>"
            f"{tables}</office:spreadsheet></office:body></office:document-content>",
        }
    )


def png(colour=(255, 0, 0), width=1, padding=0):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, 1, 8, 2, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(b"\0" + bytes(colour) * width))
    return b"\x89PNG\r\n\x1a\n" + head + pixels + chunk(b"IEND", b"") + bytes(padding)
