"""The opening check's page."""

from aiohttp import web

routes = web.RouteTableDef()
