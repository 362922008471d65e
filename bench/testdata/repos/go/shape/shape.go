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

func Fence(s Shape) int {
	return s.Perimeter()
}
