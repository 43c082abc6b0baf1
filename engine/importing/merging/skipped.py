"""The record of the rows that an event's files were read without."""

import re
from collections.abc import Collection

from ...facts.provenance import source_name
from ...results import Decision, Results

_AFTER_THE_NAME = re.compile(r", line [0-9]+: |: ")


def with_skipped_rows(results: Results, skipped: Results, newer_versions: Collection[str]) -> Results:
    """The results with each skipped row on record once. A newer version of a file replaces the older one's rows."""
    on_record = [each for each in results.decisions if each.kind == "skip"]
    recorded = {each.value for each in on_record}
    still_skipped = {each.value for each in skipped.decisions}
    mended = [each for each in on_record if each.value not in still_skipped and _file_of(each) in newer_versions]
    new = tuple(each for each in skipped.decisions if each.value not in recorded)
    if not (mended or new):
        return results
    return results.without(mended) + Results(decisions=new)


def _file_of(skip: Decision) -> str:
    return source_name(_AFTER_THE_NAME.split(skip.value, maxsplit=1)[0])
