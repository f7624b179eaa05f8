from games.render.examples import Dealt, Example

EXAMPLES = {
    "deal": Dealt("miniature-golf"),
    "next": Example("miniature-golf", {"t1": "2C 8H", "w": "7C"}, "t1-w"),
}
