namespace shapes {

class Shape {
  public:
    virtual ~Shape() {}
    virtual int area() const = 0;
};

class Square : public Shape {
  public:
    explicit Square(int side);
    int area() const override;

  private:
    int side_;
};

int twice(int n);
int twice(const Shape &shape);

} // namespace shapes
