cmake_minimum_required(VERSION 3.25)
project(crowd LANGUAGES CXX)

find_package(navsim 1.0 REQUIRED COMPONENTS engine)
find_package(OpenMP REQUIRED)
add_executable(crowd crowd.cpp)
target_link_libraries(crowd PRIVATE navsim::engine OpenMP::OpenMP_CXX)
