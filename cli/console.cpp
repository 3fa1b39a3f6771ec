#include "console.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include <fmt/format.h>
#include <unistd.h>

#include <navsim/scenario.hpp>

namespace navsim::cli {
namespace {

std::atomic<int> caught_signal = 0;
std::string_view interrupt_notice;

constexpr std::string_view kClearLine = "\r\033[K";

void check_output(bool is_written) {
  if (!is_written && errno == EPIPE) {
    throw PipeClosed();
  }
  if (!is_written) {
    throw InputError("cannot write to standard output: " + std::generic_category().message(errno));
  }
}

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

void write_error(std::string_view text) { static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr)); }

}  // namespace

void print(std::string_view text) {
  check_output(std::fwrite(text.data(), 1, text.size(), stdout) == text.size());
}
void flush_output() { check_output(std::fflush(stdout) == 0); }

void tell(std::string_view line) {
  write_error(fmt::format("{}{}\n", errors_go_to_terminal() ? kClearLine : "", line));
}

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

std::string painted(std::string_view text, Colour colour) {
  static const char* const no_colour = std::getenv("NO_COLOR");
  static const bool has_colour = output_is_terminal() && (no_colour == nullptr || *no_colour == '\0');
  return has_colour ? fmt::format("\033[{}m{}\033[0m", static_cast<int>(colour), text) : std::string(text);
}

Progress::Progress(std::int64_t total, std::string_view noun)
    : total_(total), noun_(noun), is_on_(total > 0 && errors_go_to_terminal()) {}

void Progress::draw(std::int64_t done) {
  constexpr int kWidth = 30;
  const double elapsed = clock_.seconds();
  if (elapsed < next_draw_ || done == 0) {
    return;
  }
  next_draw_ = elapsed + 0.1;
  is_drawn_ = true;
  const double share = static_cast<double>(done) / static_cast<double>(total_);
  write_error(fmt::format("{}[{:<{}}] {} of {}, {:.0f} s left", kClearLine,
                          std::string(static_cast<std::size_t>(share * kWidth), '#'), kWidth, grouped(done),
                          counted(total_, noun_), elapsed / share - elapsed));
}

void Progress::clear() {
  if (std::exchange(is_drawn_, false)) {
    write_error(kClearLine);
  }
}

void catch_interrupts(std::string_view notice) {
  interrupt_notice = notice;
  struct sigaction action{};
  action.sa_handler = [](int signal) {
    if (caught_signal.exchange(signal) == 0) {
      [[maybe_unused]] const auto written =
          write(STDERR_FILENO, interrupt_notice.data(), interrupt_notice.size());
    }
  };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, nullptr);
  action.sa_flags = SA_RESTART;  // Only a second Ctrl-C is impatience: `timeout` sends its signal twice.
  sigaction(SIGTERM, &action, nullptr);
  if (struct sigaction old{};
      sigaction(SIGHUP, nullptr, &old) == 0 && old.sa_handler != SIG_IGN) {  // As under nohup.
    sigaction(SIGHUP, &action, nullptr);
  }
}

bool interrupted() { return caught_signal != 0; }
int interrupting_signal() { return caught_signal; }

}  // namespace navsim::cli
