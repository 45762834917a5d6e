"""The settings page, and its API."""

from aiohttp import web

routes = web.RouteTableDef()
