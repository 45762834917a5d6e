"""The owner's pages, which look after the box."""

from firmware.web.owner import backup, care, look, opening_check, settings, wifi

routes = [route for pages in (settings, look, opening_check, backup, wifi, care) for route in pages.routes]
