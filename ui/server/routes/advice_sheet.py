"""The advice sheet to print. It is a function of its link, like the chat, and nothing is stored."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from urllib.parse import urlencode

import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ....inference.advice.consultation import Consultation
from ....inference.advice.links import link_query, replay, to_ask_again
from ....inference.advice.sheet import Sheet
from ....knowledge.errors import Refusal
from ....knowledge.store.consultations import LONGEST_NAME
from ....knowledge.wording import listed, paragraph, say
from ...actions.store import find_adviser, front_pack
from ...addresses import ServerAddresses
from ...render import one_page
from ..plain_pages import drawn_page, plain_page, request_language

#: In millimetres. A cheap phone reads squares of this size from an office printer's page.
_MODULE, _SMALLEST_CODE = 0.55, 28
_PRINT = 'document.getElementById("print").onclick = () => print();'


@dataclass(frozen=True)
class QrCode:
    svg: str
    side: float


def _code(link: str) -> QrCode | None:
    """Makes the link's QR code, with the least error correction, which segno raises where that is free."""
    with suppress(segno.DataOverflowError):
        code = segno.make_qr(link, error="L")
        svg = code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
        return QrCode(svg, max(_SMALLEST_CODE, round(_MODULE * code.symbol_size()[0], 1)))
    return None


def _sheet(request: Request, addresses: ServerAddresses) -> Response:
    query, language = dict(request.query_params), request_language(request)
    if (adviser := find_adviser(query["pack"] if "pack" in query else front_pack())) is None:
        return plain_page(request, "refused", 404, say("printed_no_pack"), None)
    replayed = replay(adviser, query)
    consultation = Consultation(adviser, replayed.answers)
    # The chat asks again for what is missing. Advice without it must not get onto paper.
    chat = f"./?{urlencode({key: text for key, text in query.items() if key != 'for'})}"
    if to_ask_again(replayed, consultation):
        return plain_page(request, "unanswered", 400, paragraph(replayed.notices), chat)
    if not consultation.has_field:
        return plain_page(request, "unanswered", 400, say("printed_no_field"), chat)

    answers = urlencode(link_query(adviser, replayed.answers) | {"lang": language}, safe=",")
    base = addresses.phone_url(request.scope["scheme"], request.headers.get("host", ""))
    code = _code(f"{base}/?{answers}") if base else None
    name = " ".join(query.get("for", "").split())[:LONGEST_NAME]
    stamps = [say("printed_on", day=date.today().isoformat()), say("version", version=adviser.version)]
    byline = listed([say("printed_for", name=name), *stamps] if name else stamps, en=" · ", zh=" · ")
    sheet = Sheet(consultation, replayed.notices, consultation.shortlist)
    page = one_page.fitted(sheet, language, byline, code.side if code else 0)
    if base is None:
        about_code = say("printed_no_network" if addresses.on_all_interfaces else "printed_no_code")
    else:
        key = (
            "printed_code_public"
            if base == (addresses.public_url or "").rstrip("/")
            else "printed_code_local"
        )
        about_code = say(key, url=base) if code else say("printed_code_too_long")
    other = f"?{urlencode(query | {'lang': 'en' if language == 'zh' else 'zh'})}"
    screen = {"back": f"./?{answers}", "other_language": other, "about_code": about_code, "script": _PRINT}
    return drawn_page(request, "advice_sheet.sheet", 200, page, code, screen, one_page, script=_PRINT)


def sheet_routes(addresses: ServerAddresses) -> list[Route]:
    def respond(request: Request) -> Response:
        try:
            return _sheet(request, addresses)
        except Refusal as refusal:
            return plain_page(request, "refused", 503, refusal.text, None)

    return [Route("/advice-sheet", respond)]
