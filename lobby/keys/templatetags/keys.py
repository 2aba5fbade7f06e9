from django import template

from lobby.keys.keeping import has_saved

register = template.Library()
register.filter(has_saved)
