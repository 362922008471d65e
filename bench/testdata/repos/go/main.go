package main

import figure "example.com/shapes/shape"

func main() {
	square := figure.Square{Side: 2}
	println(square.Perimeter()) // Sides
	Sides := 3
	println(Sides)
}
