"""The dashboard for a WSGI server of your own, set up by environment variables."""

import os
from pathlib import Path
from wsgiref.types import WSGIApplication

from semshift.demo import open_demo
from semshift.serving.application import create_server
from semshift.serving.site import Site


def from_environment() -> WSGIApplication:
    study = Path(os.environ.get("SEMSHIFT_STUDY") or open_demo().study.path)
    return create_server(Site([study], login="SEMSHIFT_TOKEN" in os.environ)).server
