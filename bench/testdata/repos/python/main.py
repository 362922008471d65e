from shapes import Box

box = Box()
print(box.perimeter(2), "SIDES")
