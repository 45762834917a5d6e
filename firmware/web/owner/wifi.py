"""The Wi-Fi page."""

from aiohttp import web

routes = web.RouteTableDef()
