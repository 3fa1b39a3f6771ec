#include "server/record_file.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <navsim/replay.hpp>

namespace navsim::toolkit {

RecordFile::RecordFile(std::filesystem::path file, Scenario start, WarningSink warn)
    : file_(std::move(file)), scenario_(std::move(start)), warn_(std::move(warn)) {
  save();
  thread_ = std::thread([this] { keep_saving(); });
}

RecordFile::~RecordFile() { stop_saving(); }

void RecordFile::add(std::span<const TimedCommand> added, Tick tick) {
  if (is_full_) {
    return;
  }
  const std::scoped_lock lock(mutex_);
  fresh_.insert(fresh_.end(), added.begin(), added.end());
  ticks_ = tick;
  if (!added.empty()) {
    wake_.notify_one();
  }
}

void RecordFile::finish() {
  stop_saving();
  save();
}

void RecordFile::stop_saving() {
  {
    const std::scoped_lock lock(mutex_);
    is_stopping_ = true;
  }
  wake_.notify_one();
  if (thread_.joinable()) {
    thread_.join();
  }
}

void RecordFile::keep_saving() {
  using Seconds = std::chrono::duration<double>;
  bool was_failing = false;
  for (double rest = 0; !is_stopping_;) {
    {
      std::unique_lock lock(mutex_);
      wake_.wait_for(lock, Seconds(rest), [&] { return is_stopping_.load(); });
      wake_.wait_for(lock, Seconds(1), [&] { return is_stopping_ || !fresh_.empty(); });
    }
    const auto start = std::chrono::steady_clock::now();
    try {
      save();
      was_failing = false;
    } catch (const std::exception& error) {
      if (!std::exchange(was_failing, true)) {
        warn_(fmt::format("{}; the recording is kept in memory until it can be written", error.what()));
      }
    }
    // Resting four times as long as the save took keeps it to a fifth of a core, however large the file is.
    rest = std::max(4 * Seconds(std::chrono::steady_clock::now() - start).count(), 0.05);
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
  const std::string text = recording_to_yaml(scenario_);
  if (text.size() <= kMaxScenarioBytes) {
    write_file(file_, text);
    return;
  }
  is_full_ = true;
  warn_(fmt::format("{}: recording has stopped, as tick {} would take it over the limit of a scenario file",
                    file_.string(), scenario_.ticks));
}

}  // namespace navsim::toolkit
