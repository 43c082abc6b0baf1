"""The record of the rows that an event's files were read without."""

from collections.abc import Collection

from ..formats.reading import file_of_problem, without_folders
from ..results import Results


def with_skipped_rows(results: Results, skipped: Results, newer_versions: Collection[str]) -> Results:
    """The results with each skipped row on record once. A newer version of a file replaces the older one's rows.

    A saved record may name its file with the folders. It keeps those words, since a dismissal goes by them.
    """
    on_record = {each: without_folders(each.value) for each in results.decisions if each.kind == "skip"}
    recorded = set(on_record.values())
    still_skipped = {each.value for each in skipped.decisions}
    mended = [
        each for each, row in on_record.items() if row not in still_skipped and file_of_problem(row) in newer_versions
    ]
    new = tuple(each for each in skipped.decisions if each.value not in recorded)
    if not (mended or new):
        return results
    return results.without(mended) + Results(decisions=new)
