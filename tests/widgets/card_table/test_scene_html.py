import re
from xml.etree import ElementTree

import pytest

from twentyone.cards import full_deck
from twentyone.hosting.description import (
    Advice,
    Coaching,
    Notice,
    Scene,
    ShownCard,
    ShownTile,
    TableSpot,
)
from twentyone.widgets.card_table.pieces import piece_svg
from twentyone.widgets.card_table.scene_html import aside_html, scene_html


def test_every_card_is_a_different_well_formed_picture():
    pictures = [ElementTree.fromstring(piece_svg(ShownCard(*card))) for card in full_deck()]
    assert len({b"".join(map(ElementTree.tostring, picture)) for picture in pictures}) == 52


@pytest.mark.parametrize("number", range(1, 11))
def test_a_number_card_has_its_pips_and_one_in_each_of_two_corners(number):
    assert piece_svg(ShownCard(str(number), "hearts")).count("<path") == number + 2


@pytest.mark.parametrize("pips", range(7))
def test_a_tile_has_its_pips(pips):
    assert piece_svg(ShownTile(pips, 6)).count("<circle") == pips + 6


def test_text_stays_text():
    evil = '<img src="x">'
    spot = TableSpot(evil, (ShownCard(evil),), 0, evil, evil, evil)
    scene = Scene((spot,), (spot,), ((evil, evil),), ((evil, evil),), (Notice(evil, (evil,)),))
    page = scene_html(scene) + aside_html(scene, Coaching(evil, (Advice(evil, evil),)), [evil])
    assert "<img" not in page
    assert "&lt;img" in page


def test_only_new_cards_slide_in():
    def holding(*ranks):
        return Scene(players=(TableSpot("Me", tuple(map(ShownCard, ranks))),))

    page = scene_html(holding("2", "3", "4"), before=holding("2"))
    assert re.findall(r't-new[^>]*aria-label="(\d)"', page) == ["3", "4"]
