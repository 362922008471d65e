package shape

const Sides = 4

type Square struct {
	Side int
}

func (s Square) Perimeter() int {
	return Sides * s.Side
}

type Shape interface {
	Perimeter() int
}

type Tile struct {
	Square
}

func Fence(s Shape, t Tile) int {
	return s.Perimeter() +
		t.Square.Side
}
