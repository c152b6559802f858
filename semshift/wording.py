"""Small pieces of English that messages everywhere need."""


def counted(number: int, noun: str) -> str:
    """As in "1 use" and "1,200 uses"."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"
