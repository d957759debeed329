"""The server's peak memory while several of the largest pictures are uploaded at once."""

import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from math import isqrt
from pathlib import Path
from typing import Any

from leagues import league_in
from PIL import Image
from pillow_heif import register_heif_opener
from visiting import Site, Visitor, serving

from legion.core.pixels import MAX_MEGAPIXELS

MOST_MEGABYTES = 400
AT_ONCE = 4
KINDS: list[tuple[str, str, dict[str, Any]]] = [
    ("JPEG", "RGB", {}),
    ("progressive JPEG", "RGB", {"progressive": True, "subsampling": 0}),
    ("PNG", "RGBA", {"compress_level": 1}),
    ("GIF", "P", {}),
    ("WebP", "RGBA", {}),
    ("HEIC", "RGB", {"enc_params": {"preset": "ultrafast"}}),
    ("AVIF", "RGBA", {"speed": 10}),
]


def largest_pictures() -> Iterator[tuple[str, bytes]]:
    register_heif_opener()
    for kind, mode, options in KINDS:
        side, file = isqrt(MAX_MEGAPIXELS[kind] * 10**6), BytesIO()
        image = Image.radial_gradient("L").resize((side, side)).convert(mode)
        image.save(file, kind.split()[-1].replace("HEIC", "HEIF"), **options)
        yield kind, file.getvalue()


def upload(site: Site, cookies: dict[str, str], picture: bytes) -> int:
    part = b'--cut\r\nContent-Disposition: form-data; name="%s"%s\r\n\r\n%s\r\n'
    body = part % (b"alt", b"", b"Rings") + part % (b"picture", b'; filename="a"', picture)
    headers = {
        "Content-Type": "multipart/form-data; boundary=cut",
        "X-CSRFToken": cookies["csrftoken"],
        "Accept": "application/json",
    }
    return Visitor(site.address, cookies).ask("POST", "/pictures/", body + b"--cut--", headers)[0]


def main() -> int:
    is_within = True
    with tempfile.TemporaryDirectory() as scratch:
        data = league_in(Path(scratch, "league"), 16, seasons=1)
        with serving(data) as site, ThreadPoolExecutor(AT_ONCE) as threads:
            cookies, idle = site.log_in("demo-handler").cookies, site.megabytes()
            print(f"{'idle':<17} {idle:4.0f} MB")
            for kind, picture in largest_pictures():
                sent = [threads.submit(upload, site, cookies, picture) for _ in range(AT_ONCE)]
                peak = idle
                while not all(one.done() for one in sent):
                    peak = max(peak, site.megabytes())
                    time.sleep(0.01)
                statuses = {one.result() for one in sent}
                print(f"{kind:<17} {peak:4.0f} MB {peak / idle:4.1f}x, answered {statuses}")
                is_within &= peak < MOST_MEGABYTES and statuses == {200}
    return 0 if is_within else 1


if __name__ == "__main__":
    sys.exit(main())
