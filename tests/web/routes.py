"""Every route that the application has, found from Flask itself so that a new one cannot be missed."""

from workshop.app.application import with_routes


def routes(**values):
    """(method, URL) pairs, with `values` in the blanks."""
    url_map = with_routes().url_map
    urls = url_map.bind("")
    return [
        (method, urls.build(rule.endpoint, {name: values.get(name, 1) for name in rule.arguments}, method))
        for rule in url_map.iter_rules()
        for method in sorted(rule.methods & {"GET", "POST"})
    ]
