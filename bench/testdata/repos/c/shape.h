#define SIDES 4

struct shape {
    int side;
    int (*measure)(const struct shape *shape);
};

struct label {
    int side;
};

int area(const struct shape *shape);
int perimeter(const struct shape *shape);
