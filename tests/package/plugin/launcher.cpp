// The program that loads the shared library. It knows nothing of navsim.
#include "plugin.hpp"

int main() { return guard_crosses_the_map() ? 0 : 1; }
