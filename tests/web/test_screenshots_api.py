import io

import made_client
import numpy as np
import pytest
from PIL import Image


def encoded(picture, kind="PNG", **options):
    picture.save(stream := io.BytesIO(), kind, **options)
    return stream.getvalue()


def test_a_scan_is_that_of_the_command_line(api, cli, corpus):
    file = sorted((corpus / "screenshots/pokerth").glob("*.png"))[0]
    shot = api.ok("POST", "/screenshots", content=file.read_bytes(), params={"name": "mine.png"})
    scan = api.ok("POST", f"/screenshots/{shot['id']}/scan", {"layout": "pokerth"})
    (table,) = cli.json("scan", file, "--layout", "pokerth")["tables"]
    assert scan["table"] == table | {"file": "mine.png"}
    regions = {region["region"]: region for region in scan["regions"]}
    assert regions["hero1"]["text"] + regions["hero2"]["text"] == table["hero"]
    fields = [regions[key]["field"] for key in ("board3", "2.cards", "2.dealer", "2.stack")]
    assert fields == ["board", "2.in_hand", "dealer_seat", "2.stack"]


def test_an_image_comes_back_upright_and_opaque(api):
    picture, turned = made_client.window("AsKd", "", 30, 0), Image.Exif()
    turned[0x112] = 6
    clear = picture.rotate(90, expand=True)
    clear.putalpha(0)
    shot = api.ok("POST", "/screenshots", content=encoded(clear, exif=turned))
    assert (shot["width"], shot["height"]) == made_client.SIZE
    assert np.array_equal(Image.open(io.BytesIO(api.get(f"/screenshots/{shot['id']}").content)), picture)


@pytest.mark.parametrize(
    ("data", "reason"), [(b"", "a.png is empty"), (b"words", "a.png is damaged, or not")]
)
def test_what_is_not_an_image_is_refused(api, data, reason):
    assert api.refused("POST", "/screenshots", content=data, params={"name": "a.png"}).startswith(reason)


def test_a_layout_is_a_name_and_a_picture_may_have_no_table(api):
    from tankfold.vision.layout_file import SHIPPED

    shot = api.ok("POST", "/screenshots", content=encoded(Image.new("RGB", (200, 150))))
    path = f"/screenshots/{shot['id']}/scan"
    assert "there is no layout" in api.refused("POST", path, {"layout": str(SHIPPED / "pokerth.toml")})
    scan = api.ok("POST", path, {})
    assert scan["table"] is None
    assert "pokerth-danuxi" in scan["problem"]
    assert scan["problem"].endswith(").")
    assert "no such screenshot" in api.refused("POST", "/screenshots/0/scan", {}, 404)
