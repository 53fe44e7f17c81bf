"""Which tables a request changed, read from the queries that a test captured."""

import re

_WRITE = re.compile(r'\s*(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "(\w+)"')
BOOKKEEPING = {"cache", "django_session", "accounts_submission"}


def changed_tables(queries):
    return {found[1] for query in queries if (found := _WRITE.match(query["sql"]))} - BOOKKEEPING
