// resume_host SNAPSHOT...: runs each World::save() file on for 300 ticks, and prints its digest and checksum.
// It needs the engine alone, so it builds for systems that the replay library's dependencies are not packaged
// for.
#include <fstream>
#include <iostream>
#include <iterator>
#include <span>
#include <string>

#include <navsim/world.hpp>

int main(int argc, char** argv) try {
  for (const char* name : std::span(argv, argc).subspan(1)) {
    std::ifstream file(name, std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    navsim::World world = navsim::World::load(std::as_bytes(std::span(bytes)));
    for (int i = 0; i < 300; ++i) {
      world.step();
    }
    std::cout << name << ' ' << std::hex << world.digest() << ' ' << world.checksum() << '\n';
  }
  return argc > 1 ? 0 : 2;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
