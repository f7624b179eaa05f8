import solitaire_site.ops.monitoring  # noqa: F401 (it must be imported before the library)

# isort: split
from prometheus_client.parser import text_string_to_metric_families


def samples(text):
    """Each value by its name, without the prefix, and the values of its labels."""
    return {
        (sample.name.removeprefix("solitaire_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
