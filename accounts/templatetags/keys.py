from django import template

from accounts.keeping import has_saved

register = template.Library()
register.filter(has_saved)
