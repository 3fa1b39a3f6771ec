#include "bench/process.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <navsim/scenario.hpp>

extern char** environ;  // NOLINT(readability-redundant-declaration): only some systems declare it.

namespace navsim::bench {
namespace {

/// A nameless file that takes one of the program's outputs. Unlike a pipe, it never makes the program wait.
class Capture {
 public:
  Capture() {
    if (!file_) {
      throw InputError("cannot make a scratch file: " + std::generic_category().message(errno));
    }
  }

  [[nodiscard]] int descriptor() const { return fileno(file_.get()); }

  [[nodiscard]] std::string text() const {
    std::string all;
    std::array<char, 4096> chunk{};
    for (ssize_t size = 0; (size = pread(descriptor(), chunk.data(), chunk.size(), std::ssize(all))) > 0;) {
      all.append(chunk.data(), size);
    }
    return all;
  }

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
};

}  // namespace

Finished run_process(std::vector<std::string> words, std::string_view hidden) {
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) {
    arguments[i] = words[i].data();
  }
  std::vector<char*> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with(hidden)) {
      variables.push_back(*variable);
    }
  }
  variables.push_back(nullptr);

  const Capture out;
  const Capture err;
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, out.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err.descriptor(), STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  pid_t child = 0;
  int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), variables.data());
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  while (error == 0 && waitpid(child, &status, 0) < 0) {
    error = errno == EINTR ? 0 : errno;
  }
  if (error != 0) {
    throw InputError(fmt::format("{}: cannot run it: {}", words[0], std::generic_category().message(error)));
  }
  return {.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
          .out = out.text(),
          .err = err.text()};
}

}  // namespace navsim::bench
