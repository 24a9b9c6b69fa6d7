"""Any ordinary picture to a PNG that both platforms take."""

import io
import warnings

from PIL import Image, ImageOps

from josagye.workbook.images.errors import BadPicture

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_MAX_PIXELS = 25_000_000  # to decode; a larger JPEG is decoded at a fraction of its size
_MAX_POSTED_BYTES = 5_000_000  # X's limit, the lower of the two
_LONGEST_SIDE = 2048
_TOO_MANY_PIXELS = "그림의 가로세로가 너무 큽니다. 5000×5000 이하로 줄여 주세요."


def as_png(data: bytes) -> bytes:
    """Upright, and without metadata, which can tell where a photo was taken. Raises BadPicture."""
    image = _decoded(data)
    image.info.clear()
    while True:
        png = io.BytesIO()
        image.save(png, "PNG")
        if png.tell() <= _MAX_POSTED_BYTES:
            return png.getvalue()
        image.thumbnail((max(image.size) * 3 // 4,) * 2)


def _decoded(data: bytes) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_FORMATS) as file:
            file.draft(None, (_LONGEST_SIDE, _LONGEST_SIDE))
            if file.width * file.height > _MAX_PIXELS:
                raise BadPicture(_TOO_MANY_PIXELS)
            ImageOps.exif_transpose(file, in_place=True)
            image = file.convert("RGBA" if file.has_transparency_data else "RGB")
    except BadPicture:
        raise
    except Image.DecompressionBombError:
        raise BadPicture(_TOO_MANY_PIXELS) from None
    except Exception:  # each of Pillow's decoders fails in its own way
        raise BadPicture(
            "png, jpg, gif, webp 그림이 아니거나 손상되었습니다. "
            "주소라면 그림이 실린 페이지가 아니라 '이미지 주소 복사'로 얻은 주소를 적어 주세요."
        ) from None
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    return image
