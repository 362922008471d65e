class Square(side: Int) {
  def perimeter: Int = 4 * side
}
