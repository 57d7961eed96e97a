"""The small records that observations share."""

from typing import Any, NoReturn


class Record(dict[str, Any]):
    """A dict that cannot be changed, since many observations hold the same one.

    `dict(record)`, `copy.deepcopy` and `pickle` all give a plain dict.
    """

    __slots__ = ()

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("observations share this record: change a copy, such as dict(record)")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type[dict[str, Any]], tuple[dict[str, Any]]]:
        return dict, (dict(self),)
