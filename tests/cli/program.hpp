// Runs the built program as a user would: from a shell, in a folder of its own.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include <gmock/gmock.h>
#include <sys/wait.h>

#include "support/folder.hpp"
#include "support/scenarios.hpp"

namespace navsim::test {

struct Printed {
  int status;
  std::string out;
  std::string err;
};

class Program : public testing::Test {
 protected:
  Program() { folder.write("scenarios/turning.yaml", kTurning); }

  /// Runs a bash script in the test's folder, with `navsim` on the PATH.
  [[nodiscard]] Printed shell(const std::string& script) const {
    folder.write(".script", script);
    const std::string line = "cd '" + (folder / ".").string() +
                             "' && PATH='" NAVSIM_PROGRAM_FOLDER "':$PATH bash .script >.out 2>.err </dev/null";
    const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): a user's shell.
    return {.status = WEXITSTATUS(status), .out = folder.read(".out"), .err = folder.read(".err")};
  }

  /// Runs a script, expects this exit status, and returns its standard output.
  std::string output_of(const std::string& script, int status = 0) {
    const Printed printed = shell(script);
    EXPECT_EQ(printed.status, status) << script << '\n' << printed.out << printed.err;
    return printed.out;
  }

  /// Runs a script, expects exit status 2 and no standard output, and returns its standard error.
  [[nodiscard]] std::string refusal_of(const std::string& script) const {
    const Printed printed = shell(script);
    EXPECT_EQ(printed.status, 2) << script;
    EXPECT_EQ(printed.out, "") << script;
    return printed.err;
  }

  Folder folder;
};

}  // namespace navsim::test
