"""One module a page. Each has a blueprint, `page`, and a template of its own name."""

from broadsheet.web.pages import (
    about,
    article,
    ask,
    correct_entity,
    correct_row,
    correct_table,
    corrections,
    entity,
    front,
    removal,
    review,
    row,
    search,
    status,
    stored_article,
    table,
    watches,
)

_READING = (about, article, entity, front, row, search, status, stored_article, table)
_WRITING = (ask, correct_entity, correct_row, correct_table, corrections, removal, review)
PAGES = [module.page for module in (*_READING, *_WRITING, watches)]
