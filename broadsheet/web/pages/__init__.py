"""One module a page. Each has a blueprint, `page`, and a template of its own name."""

from broadsheet.web.pages import article, entity, front, review, row, search, status, table

PAGES = [module.page for module in (article, entity, front, review, row, search, status, table)]
