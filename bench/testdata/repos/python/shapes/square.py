SIDES = 4


class Square:
    def perimeter(self, side: int) -> int:
        return SIDES * side
