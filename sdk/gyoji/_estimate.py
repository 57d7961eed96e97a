from ._json import Record


class Estimate(Record):
    pass
