export const sides = 4;

export class Square {
  perimeter(side: number): number {
    return sides * side;
  }

  fence(side: number): number {
    return this.perimeter(side) - 1;
  }
}
