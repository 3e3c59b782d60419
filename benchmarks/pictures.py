"""The CPU and memory that a card's picture takes, for the largest image of each kind and for 60 megapixels.

Each is prepared in a fresh process, whose peak is read from /proc. So this needs Linux.
"""

import re
import tempfile
import time
from math import isqrt
from pathlib import Path

from workshop.packs import images
from workshop.processes import Child
from workshop.rules.refusal import Refused

# Each kind in its costliest form.
KINDS = {
    "jpeg": ("CMYK", "JPEG", {}),
    "png": ("RGBA", "PNG", {"compress_level": 1}),
    "gif": ("P", "GIF", {"disposal": 2}),
    "progressive": ("CMYK", "JPEG", {"progressive": True}),
    "animated": ("RGBA", "PNG", {"compress_level": 1, "save_all": True, "disposal": 1}),
    "webp": ("RGBA", "WEBP", {"method": 0}),
}


def draw(kind, pixels, file):
    from PIL import Image

    mode, format, options = KINDS[kind]
    width = isqrt(pixels * 3 // 2)
    image = Image.radial_gradient("L").resize((width, pixels // width)).convert(mode)
    frames = [image.point(lambda level: level // 2)] if kind == "animated" else []
    image.save(file, format, append_images=frames, **options)


def prepare(file):
    began, outcome = time.process_time(), "read"
    try:
        images.prepare(file.read_bytes())
    except Refused as refused:
        outcome = refused.reason
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text(encoding="ascii"))[1]
    return outcome, time.process_time() - began, int(peak) * 1024


def apart(function, *arguments):
    child = Child()
    try:
        return child.submit(function, *arguments).result()
    finally:
        child.stop()


def main():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "picture")
        for kind, most in images.MOST_PIXELS.items():
            for pixels in sorted({most, 60_000_000}):
                apart(draw, kind, pixels, file)
                outcome, seconds, peak = apart(prepare, file)
                print(
                    f"{kind:12}{pixels / 1e6:3.0f} MP {seconds:5.2f} s of CPU {peak / 1e6:4.0f} MB  {outcome}"
                )


if __name__ == "__main__":
    main()
