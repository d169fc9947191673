"""Makes picture files for tests."""

from io import BytesIO

from PIL import Image


def picture_file(colour="red", size=(40, 20), kind="PNG", mode="RGB", **options):
    Image.new(mode, size, colour).save(saved := BytesIO(), kind, **options)
    return saved.getvalue()
