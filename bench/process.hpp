// Runs another program to its end.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace navsim::bench {

struct Finished {
  int status;  ///< As a shell gives it: 128 and the signal's number, if one ended the program.
  std::string out;
  std::string err;
};

/// The first word is the program, which is looked up on the PATH unless it has a slash. No shell is involved.
/// Variables whose names start with `hidden` are left out of its environment. Throws InputError if it does
/// not start.
[[nodiscard]] Finished run_process(std::vector<std::string> words, std::string_view hidden);

}  // namespace navsim::bench
