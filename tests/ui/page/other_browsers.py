"""Plays a whole game on the page in Firefox or WebKit. docs/development.md has the commands."""

import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

from tests.support.page import A_MOMENT, WANTED, keep_playing
from tests.support.tables import Client, served

LONGEST_GAME = 480
"""In seconds. These browsers sit through every pause."""


@contextmanager
def firefox(folder):
    from marionette_driver.marionette import Marionette

    driver = Marionette(bin="/usr/bin/firefox-esr", headless=True, gecko_log=str(folder / "log"))
    driver.start_session()
    try:
        yield driver, driver.navigate
    finally:
        driver.quit(in_app=False)


@contextmanager
def webkit(_folder):
    from selenium import webdriver

    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService("/usr/bin/WebKitWebDriver")
    with webdriver.WebKitGTK(options=options, service=service) as driver:
        yield driver, driver.get


def play(driver):
    """Give how the game ended, and how many choices that took."""

    def find(selector):
        return driver.find_elements("css selector", selector)

    while not find("#join button"):
        time.sleep(0.1)
    find("#name")[0].send_keys("Bob")
    time.sleep(A_MOMENT / 1000)
    find("#join button")[0].click()
    deadline = time.monotonic() + LONGEST_GAME
    choices = 0
    while (kind := driver.execute_script(f"return {WANTED}")) != "again":
        assert time.monotonic() < deadline, find("main")[0].text
        cards = find("#hand button:not(.dim)")
        taps = {"cards": [*cards[:2], *find("#go")], "card": cards[:1], "continue": find("#go")}
        for target in taps.get(kind, []):
            time.sleep(A_MOMENT / 1000)
            target.click()
        choices += kind in taps
        time.sleep(0.1)
    return find("#end h2")[0].text, choices


def main(name):
    with (
        tempfile.TemporaryDirectory() as folder,
        served(Path(folder) / "tables.sqlite3") as url,
        closing(Client(url).open(seed="demo")) as ann,
        {"firefox": firefox, "webkit": webkit}[name](Path(folder)) as (driver, go_to),
    ):
        go_to(f"{url}#{ann.next('lobby')['code']}")
        keep_playing(ann)
        result, choices = play(driver)
        print(f"{name}: {result} It took {choices} choices.")


if __name__ == "__main__":
    main(*sys.argv[1:])
