"""Handlers: getting in, roles, trust and bans."""
