"""Everyday care: the password, printing and a report for a bug."""

from aiohttp import web

routes = web.RouteTableDef()
