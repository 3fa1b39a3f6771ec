// NAVSIM_ASSERT(condition) states an invariant of the engine's own code. It is never for checking input.
//
// With NAVSIM_ASSERTS defined, a false condition prints its place and aborts. Otherwise the condition is
// still compiled, so that it cannot go stale, but it is not evaluated.
#pragma once

#ifdef NAVSIM_ASSERTS

#include <cstdio>
#include <cstdlib>

namespace navsim {

[[noreturn, gnu::cold, gnu::noinline]] inline void fail_assertion(const char* file, int line,
                                                                  const char* condition) {
  static_cast<void>(std::fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition));
  std::abort();
}

}  // namespace navsim

// The macro is variadic so that a condition may hold braces with commas in them.
#define NAVSIM_ASSERT(...) \
  ((__VA_ARGS__) ? static_cast<void>(0) : ::navsim::fail_assertion(__FILE__, __LINE__, #__VA_ARGS__))

#else

#define NAVSIM_ASSERT(...) static_cast<void>(false && (__VA_ARGS__))

#endif
