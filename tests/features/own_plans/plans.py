"""Her slides' files, and the plan editor as a browser sends it."""

from html.parser import HTMLParser
from io import BytesIO
from urllib.parse import urlencode

from PIL import Image
from werkzeug.datastructures import MultiDict

from tests.web.in_class import done

RED, GREEN, BLUE = (220, 30, 30), (30, 180, 60), (30, 60, 220)


def pdf(*colours, size=(160, 90)):
    first, *rest = (Image.new("RGB", size, colour) for colour in colours)
    first.save(file := BytesIO(), "PDF", save_all=True, append_images=rest)
    return file.getvalue()


def seen(data):
    """A picture's size, and which of the colours its middle is nearest to."""
    image = Image.open(BytesIO(data)).convert("RGB")
    middle = image.getpixel((image.width // 2, image.height // 2))
    colours = RED, GREEN, BLUE, (255, 255, 255), (0, 0, 0)
    return image.size, min(
        colours, key=lambda each: sum(abs(a - b) for a, b in zip(each, middle, strict=True))
    )


class _Fields(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.fields, self.buttons, self.typing = MultiDict(), [], None
        self.feed(html[html.index('<form class="stack plan-editor"') :].partition("</form>")[0])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "textarea":
            self.typing = given["name"]
            self.fields[self.typing] = ""
        elif tag == "button" and "value" in given and "disabled" not in given:
            self.buttons.append(given["value"])
        elif tag == "input" and (given.get("type") not in ("checkbox", "file") or "checked" in given):
            self.fields.add(given["name"], given["value"])

    def handle_data(self, data):
        if self.typing:
            self.fields[self.typing] = data.replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.typing = None


class Editor:
    """A page that is drawn again after each save that works."""

    def __init__(self, laptop, url):
        self.laptop, self.url, self.id = laptop, url, url.rsplit("/", 1)[1]
        self.reload()

    @classmethod
    def of_a_copy(cls, laptop, **source):
        return cls(laptop, done(laptop.teacher.post("/console/my-plans", data=source)).location)

    def reload(self):
        self.html = done(self.laptop.teacher.get(self.url)).text
        parsed = _Fields(self.html)
        self.fields, self.buttons = parsed.fields, parsed.buttons

    @property
    def own(self):
        return self.laptop.store.own_plan(self.id)

    @property
    def kinds(self):
        return [step.kind for step in self.own.plan.steps]

    def send(self, changes=(), do=""):
        data = self.fields.to_dict(flat=False) | dict(changes)
        was = urlencode(list(self.fields.items(multi=True)))
        return self.laptop.teacher.post(self.url, data=data | {"do": do, "was": was})

    def save(self, changes=(), do=""):
        said = done(self.send(changes, do)).text
        self.reload()
        return said

    def add(self, name):
        """Gives the new step's id."""
        self.save(do=f"add {name}")
        return self.own.last_id

    def upload(self, step, **files):
        return self.send({f"files.{step}": [(BytesIO(data), name) for name, data in files.items()]})

    def add_slides(self, **files):
        done(self.upload(step := self.add("slides"), **files))
        self.reload()
        return step
