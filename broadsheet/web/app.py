"""Puts the pages together."""

from secrets import token_hex

from flask import Flask, g, render_template
from jinja2 import StrictUndefined
from werkzeug import Response
from werkzeug.exceptions import HTTPException, ServiceUnavailable

from broadsheet.errors import SettingsError
from broadsheet.web import wording
from broadsheet.web.context import IdConverter, Services, amended, failed_update, here
from broadsheet.web.correcting import edits, just_corrected, row_stamp, unsaved
from broadsheet.web.filters import group_filters, unnumbered_filters
from broadsheet.web.marking import marked
from broadsheet.web.pages import PAGES
from broadsheet.web.safety import Access, protect
from broadsheet.web.secret import Secret
from discovery.errors import DiscoveryError
from storage.errors import StorageError


def create_app(services: Services, access: Access, secret: Secret, is_demo: bool = False) -> Flask:
    app = Flask(__package__)
    app.extensions["broadsheet"] = services
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(wording.FILTERS, marked=marked)
    of_forms = (edits, here, just_corrected, row_stamp, token_hex, unsaved)
    helpers = (amended, failed_update, group_filters, unnumbered_filters, *of_forms)
    app.jinja_env.globals.update({helper.__name__: helper for helper in helpers}, is_demo=is_demo)
    app.url_map.converters["id"] = IdConverter
    protect(app, access, secret)
    for page in PAGES:
        app.register_blueprint(page)
    app.register_error_handler(HTTPException, _error_page)
    for failure in (DiscoveryError, SettingsError, StorageError, OSError):
        app.register_error_handler(failure, lambda e: _error_page(ServiceUnavailable(str(e))))
    return app


def _error_page(error: HTTPException) -> Response:
    g.failed = True
    headers = error.get_headers()
    return Response(render_template("error.html", error=error), error.code, headers)
