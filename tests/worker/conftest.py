import base64
import io

import numpy as np
import pytest
from compute.workbench import Workbench
from PIL import Image

from chalkdeck import palette
from chalkdeck.results import ID_PREFIX

TO_PNG = """pictures => Promise.all(pictures.map(async svg => {
    const image = new Image();
    image.src = "data:image/svg+xml," + encodeURIComponent(svg);
    await new Promise((resolve, reject) => { image.onload = resolve; image.onerror = reject; });
    const canvas = document.createElement("canvas");
    Object.assign(canvas, {width: image.width, height: image.height});
    canvas.getContext("2d", {willReadFrequently: true}).drawImage(image, 0, 0);
    return canvas.toDataURL().split(",")[1];
}))"""


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    """One worker for all tests, as starting it takes longer than most of them."""
    with Workbench(tmp_path_factory.mktemp("studio"), jobs=1) as bench:
        yield bench


@pytest.fixture(scope="session")
def rasterise(browser):
    """Gives the pixels of (drawing, frame) pairs, as a browser shows them."""

    def rasterise(frames, colours=palette.LIGHT):
        variables = "".join(f"--cd-{name}:{colour};" for name, colour in colours.items())
        pictures = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{drawing.width}"'
            f' height="{drawing.height}" style="stroke-linejoin:round;{variables}">'
            f'<rect width="100%" height="100%" fill="{colours["paper"]}"/>'
            f"{drawing.markup(frame).replace(ID_PREFIX, 'f')}</svg>"
            for drawing, frame in frames
        ]
        with browser.new_page() as page:
            files = [base64.b64decode(data) for data in page.evaluate(TO_PNG, pictures)]
        return [np.asarray(Image.open(io.BytesIO(f)).convert("RGB"), np.int16) for f in files]

    return rasterise
