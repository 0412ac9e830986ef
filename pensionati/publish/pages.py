"""Every HTML page is a template in ``templates/``, in which whatever is filled in stays text."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from pensionati.publish.variant import GAME
from pensionati.words import say

_TEMPLATES = Environment(
    loader=PackageLoader("pensionati.publish"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
_TEMPLATES.tests["instance"] = isinstance
# Escaping every character leaves none that could end the string or the style element.
_TEMPLATES.filters["css_string"] = lambda text: "".join(f"\\{ord(c):06x}" for c in text)


def render(template: str, lang: str, /, **values: object) -> bytes:
    """A template filled with some values, and with ``lang``, ``game`` and ``say`` in that lang."""
    given = {"lang": lang, "game": GAME, "say": lambda key, /, **fields: say(key, lang, **fields)}
    return _TEMPLATES.get_template(template).render(given | values).encode(errors="replace")
