"""Making a backup, and restoring one."""

from aiohttp import web

routes = web.RouteTableDef()
