SIDES = 4


class Square:
    def perimeter(self, side: int) -> int:
        return SIDES * side

    def fence(self, side: int) -> int:
        return self.perimeter(side) - 1
