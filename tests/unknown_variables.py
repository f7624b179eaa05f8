"""Makes a template's unknown variable an error, unless it is only tested or has a `default`."""

import inspect

from django.template.base import FilterExpression


class UnknownVariable(Exception):
    pass


class Strict(str):
    """For `string_if_invalid`. It stays empty elsewhere, since Django also gives it for a missing related row."""

    def __bool__(self):
        caller = inspect.currentframe().f_back
        if caller.f_code is FilterExpression.resolve.__code__:
            expression, context = caller.f_locals["self"], caller.f_locals["context"]
            if not any(each.__name__ == "default" for each, _arguments in expression.filters):
                raise UnknownVariable(f"{expression.var}, in {context.render_context.template.name}")
        return False
