// Standard output and error, colour, progress and signals.
#pragma once

#include <chrono>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

#include <navsim_toolkit/text.hpp>

namespace navsim::cli {

/// Standard output is a pipe whose reader has closed it.
class PipeClosed : public std::exception {};

/// To standard output. Both throw PipeClosed, or InputError for any other failure.
void print(std::string_view text);
void flush_output();
/// A line on standard error.
void tell(std::string_view line);

[[nodiscard]] bool output_is_terminal();

/// ANSI colour numbers.
enum class Colour : std::uint8_t {
  kRed = 31,
  kGreen = 32,
  kYellow = 33,
  kBlue = 34,
  kMagenta = 35,
  kCyan = 36,
  kGrey = 90
};
/// Coloured, if standard output is a terminal and NO_COLOR is not set.
[[nodiscard]] std::string painted(std::string_view text, Colour colour);

using toolkit::counted;
using toolkit::grouped;
using toolkit::time_text;

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// A bar on standard error, if that is a terminal and the job takes a while.
class Progress {
 public:
  Progress(std::int64_t total, std::string_view noun);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void show(std::int64_t done) {
    if (is_on_) {
      draw(done);
    }
  }
  void clear();

 private:
  void draw(std::int64_t done);

  std::int64_t total_;
  std::string_view noun_;
  bool is_on_;
  bool is_drawn_ = false;
  Stopwatch clock_;
  double next_draw_ = 0.25;
};

/// From now on the first Ctrl-C, SIGTERM or SIGHUP only sets interrupted() and prints the notice, and a second
/// ends the program. The notice must be a string literal, since the signal handler reads it.
void catch_interrupts(std::string_view notice = "");
[[nodiscard]] bool interrupted();
[[nodiscard]] int interrupting_signal();

}  // namespace navsim::cli
