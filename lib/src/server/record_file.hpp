// Saves a growing recording again and again, on a thread of its own, so that the world never waits for the
// disk.
#pragma once

#include <atomic>
#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <thread>
#include <vector>

#include <navsim_toolkit/server.hpp>

namespace navsim::toolkit {

class RecordFile {
 public:
  /// Writes the file once, so that a bad path fails at the start. Throws InputError.
  RecordFile(std::filesystem::path file, Scenario start, WarningSink warn);

  ~RecordFile();
  RecordFile(const RecordFile&) = delete;
  RecordFile& operator=(const RecordFile&) = delete;

  /// Call it after each step, with that tick's commands.
  void add(std::span<const TimedCommand> added, Tick tick);
  /// Writes what is left. Throws InputError.
  void finish();

 private:
  void keep_saving();
  void stop_saving();
  void save();

  std::filesystem::path file_;
  Scenario scenario_;  ///< Only the saving thread uses it.
  WarningSink warn_;
  std::atomic<bool> is_full_ = false;  ///< The recording has outgrown a scenario file, and has stopped.

  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<TimedCommand> fresh_;
  Tick ticks_ = 0;
  std::atomic<bool> is_stopping_ = false;
  std::thread thread_;  ///< libc++ 19 has no std::jthread.
};

}  // namespace navsim::toolkit
