"""What the owner's pages do to the whole program."""


class Upkeep: ...
