#include "serve/record.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "console.hpp"

namespace navsim::cli {

RecordFile::RecordFile(std::filesystem::path file, Scenario start)
    : file_(std::move(file)), scenario_(std::move(start)) {
  save();
  thread_ = std::jthread([this](const std::stop_token& stop) { keep_saving(stop); });
}

void RecordFile::follow(const Scenario& recorded) {
  const auto added =
      std::span(recorded.commands).subspan(std::exchange(commands_seen_, recorded.commands.size()));
  const std::scoped_lock lock(mutex_);
  fresh_.insert(fresh_.end(), added.begin(), added.end());
  ticks_ = recorded.ticks;
  if (!added.empty()) {
    wake_.notify_one();
  }
}

void RecordFile::finish() {
  thread_ = {};
  save();
}

void RecordFile::keep_saving(const std::stop_token& stop) {
  using Seconds = std::chrono::duration<double>;
  bool was_failing = false;
  for (double rest = 0; !stop.stop_requested();) {
    {
      std::unique_lock lock(mutex_);
      wake_.wait_for(lock, stop, Seconds(rest), [] { return false; });
      wake_.wait_for(lock, stop, Seconds(1), [&] { return !fresh_.empty(); });
    }
    const Stopwatch clock;
    try {
      save();
      was_failing = false;
    } catch (const std::exception& error) {
      if (!std::exchange(was_failing, true)) {
        tell(fmt::format("warning: {}; the recording is kept in memory until it can be written", error.what()));
      }
    }
    rest = std::max(4 * clock.seconds(), 0.05);  // However long it grows, saving takes a fifth of a core.
  }
}

void RecordFile::save() {
  if (is_full_) {
    return;
  }
  std::vector<TimedCommand> added;
  {
    const std::scoped_lock lock(mutex_);
    added.swap(fresh_);
    scenario_.ticks = ticks_;
  }
  std::ranges::move(added, std::back_inserter(scenario_.commands));
  const std::string text = to_yaml(scenario_);
  if (text.size() <= kMaxScenarioBytes) {
    write_file(file_, text);
    return;
  }
  is_full_ = true;
  tell(fmt::format(
      "warning: {}: recording has stopped, as tick {} would take it over the limit of a scenario file",
      file_.string(), scenario_.ticks));
}

}  // namespace navsim::cli
