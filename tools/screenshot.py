"""Remake docs/lesson.png: lesson 04 in JupyterLab, with a mistake diagnosed.

From the top of the checkout, with Chromium on PATH: python -m tools.screenshot
"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.browser.lab import WRONG_SIGMOID, browsing, serving

PICTURE = Path(__file__).parents[1] / "docs" / "lesson.png"


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        serving(Path(home)) as address,
        browsing(address, width=1240, height=920) as lab,
    ):
        lab.open("04_sigmoid.ipynb")
        lab.run_all()
        expect(lab.answer("sigmoid", WRONG_SIGMOID)).to_contain_text("not yet")
        lab.command("docmanager:save")
        lab.cell("def sigmoid(").evaluate("cell => cell.scrollIntoView({block: 'start'})")
        lab.page.mouse.move(0, 0)
        lab.page.wait_for_timeout(1000)  # for the scrolling, and the toolbar's fade
        Image.open(io.BytesIO(lab.page.screenshot())).quantize(128).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
