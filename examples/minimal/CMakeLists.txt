cmake_minimum_required(VERSION 3.25)
project(minimal LANGUAGES CXX)

find_package(navsim 1.0 REQUIRED COMPONENTS engine)
add_executable(minimal main.cpp)
target_link_libraries(minimal PRIVATE navsim::engine)
