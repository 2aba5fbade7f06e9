"""What a visitor reads on a page."""

import re

from django.utils.html import strip_tags


def words(response):
    return " ".join(strip_tags(response.text).split())


def listed(response):
    return re.findall(r'muted">([\d–]+)</td>\s*<td>.*?<bdi>(.*?)</bdi>', response.text)


def names(response):
    return [name for _, name in listed(response)]
