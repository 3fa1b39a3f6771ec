// Keeps a recording on disk while it is made, without holding up the world.
#pragma once

#include <atomic>
#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <thread>
#include <vector>

#include <navsim/replay.hpp>

namespace navsim::cli {

class RecordFile {
 public:
  /// Writes the file once, to show that it can. Throws InputError.
  RecordFile(std::filesystem::path file, Scenario start);

  /// Call it after each step. It copies only what is new.
  void follow(const Scenario& recorded);
  /// The recording has outgrown what a scenario file may hold, and the file stays as it is.
  [[nodiscard]] bool is_full() const { return is_full_; }
  /// Writes what is left. Throws InputError.
  void finish();

 private:
  void keep_saving(const std::stop_token& stop);
  void save();

  std::filesystem::path file_;
  Scenario scenario_;  ///< The saving thread's own.
  std::size_t commands_seen_ = 0;
  std::atomic<bool> is_full_ = false;

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::vector<TimedCommand> fresh_;
  Tick ticks_ = 0;
  std::jthread thread_;
};

}  // namespace navsim::cli
