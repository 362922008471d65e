cmake_minimum_required(VERSION 3.16)
project(shapes CXX)
add_executable(shapes main.cpp shape.cpp)
