"""The live web, crawled by Scrapy in a process of its own."""
