"""Picture files, as phones and people make them."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from pillow_heif import register_heif_opener

register_heif_opener()


def picture_bytes(kind="JPEG", size=(80, 60), mode="RGB", colour="red", **options):
    file = BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()


def upload(content=None, name="me.jpg"):
    return SimpleUploadedFile(name, content or picture_bytes())
