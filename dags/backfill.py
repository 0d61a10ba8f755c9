"""Fetches a range of publication days from archives, and brings the tables up to date once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from airflow.sdk import DAG, Context, Param

from crawler import COMMON_CRAWL
from dags.chain import DEFAULT_ARGS, crawl_to_publish

if TYPE_CHECKING:
    from broadsheet.crawl_tasks import Order


def order_of(context: Context) -> Order:
    from broadsheet.crawl_tasks import Order

    given = context["params"]
    archive = given["cc_news_url"] if given["cc_news"] else None
    return Order.for_range(given["first_day"], given["last_day"], archive)


with DAG(
    "broadsheet_backfill",
    description="Fetch a range of days, discover and publish.",
    doc_md=__doc__,
    schedule=None,
    params={
        "first_day": Param(type="string", format="date", title="First day (UTC)"),
        "last_day": Param(type="string", format="date", title="Last day, included"),
        "cc_news": Param(
            False,
            type="boolean",
            title="From CC-NEWS",
            description="Read Common Crawl's archive, about 20 GB a day, in place of the sites.",
        ),
        "cc_news_url": Param(COMMON_CRAWL, type="string", title="Address of CC-NEWS or a mirror"),
    },
    default_args=DEFAULT_ARGS,
    tags={"broadsheet"},
) as dag:
    crawl_to_publish(order_of)
